"""An import-linter contract: a module whose name begins with an underscore is used only within its own folder."""

from importlinter import Contract, ContractCheck, output


def is_private_to_another(imported, importer):
    folder, underscore, _ = imported.rpartition("._")
    return bool(underscore) and folder.startswith("buzzboard") and not f"{importer}.".startswith(f"{folder}.")


class Doors(Contract):
    def check(self, graph, verbose):
        broken = [
            (importer, imported)
            for importer in graph.modules
            for imported in graph.find_modules_directly_imported_by(importer)
            if is_private_to_another(imported, importer)
        ]
        return ContractCheck(kept=not broken, metadata={"imports": sorted(broken)})

    def render_broken_contract(self, check):
        for importer, imported in check.metadata["imports"]:
            output.print_error(f"{importer} imports {imported}, which is private to its folder.")
