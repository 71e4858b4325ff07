"""`verify`, which is about proofs of either puzzle."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ._asking import Question
from ._fields import ProofResult

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import Sharded


def verify(folder: str | os.PathLike[str], **options: Unpack[Sharded]) -> list[ProofResult]:
    """Check each proof that `proof=folder` has written. Its status is `verified` or `rejected`."""
    return Question(ProofResult, "", "verify", None, dict(options, folder=folder)).all()
