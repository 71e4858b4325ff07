"""Fast, checked solvers for Towers (Skyscrapers) and the N-puzzle.

`towers` and `npuzzle` have a function for each of the command's questions. Flags are keywords, and
a result's attributes are the fields of the command's JSON record.

>>> from ziggusat import npuzzle, towers
>>> towers.count(size=4, where="r1c1 < r1c2").count
288
>>> npuzzle.solve("1 2 3/4 8 5/7 0 6").moves
'DLU'
"""

from . import _native, npuzzle, towers
from ._documents import Document, Formula
from ._errors import Error, InputError, InputWarning, ResourceError, SelfCheckError
from ._fields import BoardResult, EncodingResult, ProofResult, TowersResult
from ._proofs import verify
from ._results import Result, Table

__version__ = _native.VERSION

__all__ = [
    "BoardResult",
    "Document",
    "EncodingResult",
    "Error",
    "Formula",
    "InputError",
    "InputWarning",
    "ProofResult",
    "ResourceError",
    "Result",
    "SelfCheckError",
    "Table",
    "TowersResult",
    "npuzzle",
    "towers",
    "verify",
]
