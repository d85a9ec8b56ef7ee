"""What generates the docs."""

from pydantic import BaseModel

# A field's docstring is its description. Reading those from the source takes a fifth of a table's start, so only the
# docs do it. A model takes this setting as it is defined, which must therefore come after.
BaseModel.model_config["use_attribute_docstrings"] = True
