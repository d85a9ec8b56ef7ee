"""What every layer shares: errors, JSON, names, and the shapes of what is stored. Pure."""

from buzzboard.common._complaints import OUT_OF_STEP
from buzzboard.common._errors import (
    BuzzboardError,
    Cause,
    Malformed,
    NotFound,
    Refusal,
    TooCostly,
    TooLarge,
    Unavailable,
)
from buzzboard.common._exports import ExportedBy, exported_by
from buzzboard.common._logos import MAX_LOGO_BYTES, Logo, LogoId, logo_from_base64, read_logo
from buzzboard.common._messages import (
    DELIVERY_FIELDS,
    MAX_MESSAGE_BYTES,
    Delivered,
    Explanation,
    Identifier,
    Json,
    Model,
    Name,
    ShortName,
    by_type,
    nearest,
    one_line,
    plain,
    read_json,
    validate,
    validate_tagged,
    write_json,
)
from buzzboard.common._names import name_key, words
from buzzboard.common._numbers import NumberRanges, count, jersey, ordinal, within
from buzzboard.common._short_names import short_names
from buzzboard.common._stored import StoredType, WrongShape, read_as, shape_of
from buzzboard.common._text import decode, unicode_encoding

__all__ = [
    "DELIVERY_FIELDS",
    "MAX_LOGO_BYTES",
    "MAX_MESSAGE_BYTES",
    "OUT_OF_STEP",
    "BuzzboardError",
    "Cause",
    "Delivered",
    "Explanation",
    "ExportedBy",
    "Identifier",
    "Json",
    "Logo",
    "LogoId",
    "Malformed",
    "Model",
    "Name",
    "NotFound",
    "NumberRanges",
    "Refusal",
    "ShortName",
    "StoredType",
    "TooCostly",
    "TooLarge",
    "Unavailable",
    "WrongShape",
    "by_type",
    "count",
    "decode",
    "exported_by",
    "jersey",
    "logo_from_base64",
    "name_key",
    "nearest",
    "one_line",
    "ordinal",
    "plain",
    "read_as",
    "read_json",
    "read_logo",
    "shape_of",
    "short_names",
    "unicode_encoding",
    "validate",
    "validate_tagged",
    "within",
    "words",
    "write_json",
]
