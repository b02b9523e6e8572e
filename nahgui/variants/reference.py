"""The reference method (Ríos Dolores 2019): Soundex groups, then a string distance within each."""

from collections.abc import Callable, Container, Iterator, Sequence

import jellyfish
import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy import sparse
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

from nahgui.progress import Progress, silent
from nahgui.text.ragged import numbered
from nahgui.text.tokens import is_word
from nahgui.variants.decisions import grouped
from nahgui.variants.linkage import Link
from nahgui.variants.methods import Distance, Method

_ROWS = 500  # Rows of a group's similarity matrix held at once.


def reference_links(
    forms: Sequence[str],
    method: Method,
    floor: float,
    decided: Container[str],
    progress: Progress = silent,
) -> Iterator[Link]:
    """Every link that can matter to a merge of at least `floor` similarity."""
    words = ((i, jellyfish.soundex(form)) for i, form in enumerate(forms) if is_word(form))
    done = 0
    for group in grouped(words):
        progress((done := done + len(group)) / len(forms))
        if len(group) == 1:
            continue
        rows = _similarities([forms[i] for i in group], method.distance)
        links = _at_least(rows, len(group), floor)
        if method.link == "average":
            # An average also counts the weak links between forms that strong ones connect.
            part = connected_components(links, directed=False)[1]
            links = _at_least(lambda r, f=rows, p=part: f(r) * (p[r, None] == p), len(group), 0)
        elif method.link == "single" and not any(forms[i] in decided for i in group):
            # With nothing to keep apart, the strongest spanning forest gives the same merges.
            links.data = 2 - links.data
            links = minimum_spanning_tree(links).tocoo()
            links.data = 2 - links.data
        ones, others = np.take(group, links.row), np.take(group, links.col)
        yield from zip(ones.tolist(), others.tolist(), links.data.tolist(), strict=True)


def _at_least(rows: Callable[..., np.ndarray], size: int, floor: float) -> sparse.coo_array:
    blocks = []
    for start in range(0, size, _ROWS):
        block = np.triu(rows(slice(start, start + _ROWS)), start + 1)
        blocks.append(sparse.coo_array(np.where(block >= floor - 1e-9, block, 0)))
    return sparse.vstack(blocks, format="coo")


def _similarities(forms: list[str], distance: Distance) -> Callable[[slice], np.ndarray]:
    if distance == "levenshtein":
        scorer = Levenshtein.normalized_similarity
        return lambda rows: cdist(forms[rows], forms, scorer=scorer, dtype=np.float64)
    bigrams = [{form[i : i + 2] for i in range(max(len(form) - 1, 1))} for form in forms]
    sizes = np.array([len(found) for found in bigrams])
    columns = numbered(bigram for found in bigrams for bigram in found)
    has = sparse.csr_array((np.ones(len(columns)), columns, np.cumsum([0, *sizes])))
    return lambda rows: 2 * (has[rows] @ has.T).toarray() / (sizes[rows, None] + sizes)
