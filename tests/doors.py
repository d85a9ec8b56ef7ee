"""An import-linter contract: a package may use another only through what its `__init__.py` names."""

from importlinter import Contract, ContractCheck, output


def package_of(module):
    return ".".join(module.split(".")[:2])


class Doors(Contract):
    def check(self, graph, verbose):
        ours = [module for module in graph.modules if module.startswith("buzzboard.")]
        past_the_door = [
            (importer, imported)
            for importer in ours
            for imported in graph.find_modules_directly_imported_by(importer)
            if imported in ours and package_of(imported) not in (imported, package_of(importer))
        ]
        return ContractCheck(kept=not past_the_door, metadata={"imports": sorted(past_the_door)})

    def render_broken_contract(self, check):
        for importer, imported in check.metadata["imports"]:
            output.print_error(f"{importer} reaches into {imported}. Import from {package_of(imported)}.")
