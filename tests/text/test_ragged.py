import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nahgui.text.ragged import Ragged, numbering

SENTENCES = st.lists(st.lists(st.text("abc", max_size=3), max_size=4), max_size=5)


def spelt(ragged, numbers):
    names = list(numbers)
    return [[names[n] for n in ragged.row(row)] for row in range(len(ragged.lengths()))]


@given(SENTENCES)
def test_words_expand_into_their_letters(sentences):
    words, letters = numbering(), numbering()
    text = Ragged.of(sentences, words)
    assert spelt(text, words) == sentences
    expanded = text.expand(Ragged.of(words, letters))
    assert spelt(expanded, letters) == [list("".join(sentence)) for sentence in sentences]


@given(SENTENCES)
def test_turned_round_it_gives_the_sentences_of_each_word(sentences):
    words = numbering()
    text = Ragged.of(sentences, words)
    places = Ragged.of_pairs(text.ids, text.owners(), len(words))
    for word, number in words.items():
        assert np.array_equal(places.row(number), [n for n, s in enumerate(sentences) if word in s])
