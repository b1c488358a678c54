"""The treebank and alpha tokenisers."""

import re

from nltk.tokenize import NLTKWordTokenizer

# NLTK's tokeniser, less the rules that ours does not have: an opening apostrophe, long dashes,
# and the contractions d'ye, more'n, 'tis and 'twas.
TREEBANK = NLTKWordTokenizer()
TREEBANK.STARTING_QUOTES = [rule for rule in TREEBANK.STARTING_QUOTES if not rule[0].search("'word")]
TREEBANK.PUNCTUATION = [rule for rule in TREEBANK.PUNCTUATION if not rule[0].search("\N{EM DASH}")]
TREEBANK.CONTRACTIONS2 = [rule for rule in TREEBANK.CONTRACTIONS2 if not rule.search("d'ye more'n")]
TREEBANK.CONTRACTIONS3 = []


def treebank(text: str) -> list[str]:
    # NLTK pads a quote at the start with spaces, and so takes one right after it for an opening quote too.
    if text.startswith('""'):
        return ["``", "''", *TREEBANK.tokenize(text[2:])]
    return list(TREEBANK.tokenize(text))


def alpha(text: str) -> list[str]:
    return [run for run in re.findall(r"\w+", text.lower()) if run.isalpha()]
