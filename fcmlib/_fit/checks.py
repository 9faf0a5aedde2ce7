"""Checks on what callers pass in. Each message names the cause and the cure."""

import sys
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcmlib.formulas import Array

REAL_KINDS = "biuf"
# A step written with whole arrays holds about this many n x c tables at once.
TABLES_IN_A_STEP = 4


def table(X: Any, name: str = "X", first_row: int = 0) -> NDArray[Any]:
    """Return `X` as a finite n x p array of a real dtype, without a copy where possible."""
    values = _as_array(X, name)
    check_shape(values.shape, name)
    values = values.reshape(len(values), -1)
    if values.dtype.kind not in REAL_KINDS:
        values = _numbers_of(values, name)
    check_finite(values, name, column_names(X), first_row)
    return values


def like_fitted(X: Any, n_features: int, columns: list[Any] | None) -> NDArray[Any]:
    """Return new rows as a table with the columns that were fitted, by name if both have names."""
    if columns and column_names(X) not in (None, columns):
        if absent := [name for name in columns if name not in X.columns]:
            raise ValueError(f"X lacks the columns {absent}, which the clusters were fitted on.")
        X = X[columns]
    values = table(X)
    if values.shape[1] != n_features:
        raise ValueError(
            f"X has {values.shape[1]} columns and the centres have {n_features}. "
            "Give the same features, and write a single sample as [sample]."
        )
    return values


def column_names(X: Any) -> list[Any] | None:
    return list(X.columns) if _is_a(X, "pandas", "DataFrame") else None


def _is_a(X: Any, module: str, kind: str) -> bool:
    """Test for a type without importing its package: whoever holds one has imported it."""
    return isinstance(X, getattr(sys.modules.get(module), kind, ()))


def _as_array(X: Any, name: str) -> NDArray[Any]:
    if _is_a(X, "PIL.Image", "Image"):
        raise ValueError(f"{name} is an image, not a table. Use segment(read_image(path), ...).")
    if hasattr(X, "tocsr"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    if _is_a(X, "pandas", "DataFrame") or _is_a(X, "pandas", "Series"):
        return _numbers_of(X, name)
    if np.ma.is_masked(X):
        return np.ma.filled(X.astype(float), np.nan)
    try:
        values = np.asarray(X)
    except ValueError as error:
        raise ValueError(f"The rows of {name} differ in length. Give each row p values.") from error
    # One word in a list turns its numbers into text too; keep them apart to name the culprit.
    return np.asarray(X, dtype=object) if values.dtype.kind in "US" else values


def _numbers_of(X: Any, name: str) -> Array:
    import pandas as pd

    frame = pd.DataFrame(X)
    for label, column in frame.items():
        if column.dtype.kind in REAL_KINDS:
            continue
        others = [value for value in column.dropna().unique() if not _is_real(value)]
        if others:
            shown = pd.Series([str(value) for value in others])
            example = shown[pd.to_numeric(shown, errors="coerce").isna().idxmax()]
            raise ValueError(
                f"Column {label!r} of {name} holds values that are not real numbers, such as "
                f"{example!r}. Drop the column or convert it. If it comes from a file, check the "
                "reader's separator (sep=), decimal mark (decimal=) and title rows (skiprows=)."
            )
    if any(dtype.kind not in REAL_KINDS for dtype in frame.dtypes):
        frame = frame.astype(object).where(frame.notna(), np.nan)
    return frame.to_numpy(dtype=float)


def _is_real(value: Any) -> bool:
    return hasattr(value, "as_integer_ratio") or isinstance(value, Real | np.bool_)


def check_shape(shape: tuple[int, ...], name: str = "X") -> None:
    if len(shape) > 2:
        raise ValueError(
            f"{name} has shape {shape}, but a table has one row per sample and one column per "
            "feature. For an image, use segment(image, n_clusters)."
        )
    if not shape:
        raise ValueError(
            f"{name} is a single value, not a table. Pass one row per sample; "
            "to cluster a file, read it first with pandas."
        )
    if 0 in shape:
        raise ValueError(f"{name} is empty, with shape {shape}. Pass one row per sample.")


def check_finite(
    values: NDArray[Any], name: str = "X", columns: list[Any] | None = None, first_row: int = 0
) -> None:
    if values.dtype.kind != "f" or np.isfinite(values).all():
        return
    row, column = np.unravel_index(np.isfinite(values).argmin(), values.shape)
    found = "NaN (a missing value)" if np.isnan(values[row, column]) else values[row, column]
    raise ValueError(
        f"{name} has {found} at row {first_row + row}, column "
        f"{repr(columns[column]) if columns else column} (counting from 0). "
        "Drop such rows or fill in the values."
    )


def count(value: Any, name: str, least: int = 1) -> int:
    """Return a whole-number argument."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more; got {value!r}.")
    return int(value)


def non_negative(value: Any, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} must be a finite number, 0 or more; got {value!r}.")
    return float(value)


def fuzzifier(m: Any) -> float:
    if not isinstance(m, Real) or not 1 < float(m) < np.inf:
        raise ValueError(
            f"m must be a finite number greater than 1; got {m!r}. "
            "The usual choice is 2; for hard clusters, use kmeans."
        )
    return float(m)


def weights(sample_weight: Any, n_samples: int) -> Array | None:
    if sample_weight is None:
        return None
    values = table(sample_weight, "sample_weight")
    if values.shape != (n_samples, 1):
        raise ValueError(
            f"sample_weight must hold one number for each of the {n_samples} samples; "
            f"its shape is {np.shape(sample_weight)}."
        )
    if values.min() < 0:
        raise ValueError(f"sample_weight is negative at row {values.argmin()}. Use 0 or more.")
    if values.max() == 0:
        raise ValueError("sample_weight is zero for every sample. Give some a positive weight.")
    return np.asarray(values[:, 0], dtype=float)


def check_memory(n_samples: int, n_clusters: int, n_tables: int = 1) -> None:
    """Ask for the memory before the work, not after. Unused, it costs no time."""
    try:
        np.empty((n_tables, n_samples, n_clusters))
    except MemoryError as error:
        raise MemoryError(
            f"The memberships of {n_samples:,} samples in {n_clusters:,} clusters take "
            f"{8e-9 * n_samples * n_clusters:,.1f} GB, and this computer has no room to form them. "
            "Ask for fewer clusters, shrink the data, or give fuzzy_cmeans a Dask array."
        ) from error


def check_distinct(n_distinct: int, n_clusters: int) -> None:
    if n_distinct < n_clusters:
        raise ValueError(
            f"{n_clusters} clusters need at least {n_clusters} distinct samples, but the data "
            f"have {n_distinct}. Ask for fewer clusters, and check that samples are rows."
        )


def start_centers(init: Any, n_clusters: int, n_features: int) -> Array:
    centers = table(init, "init").astype(float)
    if centers.shape != (n_clusters, n_features):
        raise ValueError(
            f"init must hold one centre a row, shape {(n_clusters, n_features)}; "
            f"its shape is {centers.shape}."
        )
    if len(np.unique(centers, axis=0)) < n_clusters:
        raise ValueError("init repeats a centre, and equal centres never part. Make them distinct.")
    return centers


def start_partition(U0: Any, shape: tuple[int, int], cluster_axis: int) -> Array:
    """Return the starting memberships as n x c. `shape` is the one the caller must give."""
    U = table(U0, "U0").astype(float)
    if U.shape != shape:
        layout = "samples x clusters" if cluster_axis else "clusters x samples"
        raise ValueError(f"U0 must have shape {shape}, {layout}; its shape is {U.shape}.")
    U = U if cluster_axis else U.T
    if U.min() < 0 or not np.allclose(U.sum(axis=1), 1, atol=1e-3):
        raise ValueError("In U0, each sample's memberships must be non-negative and sum to 1.")
    if U.max(axis=0).min() == 0 or np.unique(U, axis=1).shape[1] < U.shape[1]:
        raise ValueError("U0 has an empty cluster or two equal ones. Start from random numbers.")
    return U
