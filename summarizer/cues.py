"""What a sentence's wording gives away: that it leans on the one before, or that it is put to the class."""

import re

_LEANS = re.compile(
    r"""\W*(?:(?:and|but|so|now|okay|ok|well|then|right|of\ course|in\ fact)\b\W*)*
    (?: (?:that|this)(?:['’]s|\ (?:is|was|means|meant|gives|gave|makes|made|tells|implies|shows|explains|leads|led
            |happens|allows|would|will|can|has|does|turns|should|might|causes))\b
      | (?:these|those)\ (?:are|were|have|can|will)\b
      | it\b(?!(?:['’]s|\ is|\ was)\ (?:\w+\ ){1,2}(?:to|that)\b|\ (?:turns|turned|seems)\b)
      | (?:they|he|she|therefore|hence|otherwise|instead|which)\b(?!.*\?)
      | (?:because\ of\ th(?:at|is)|for\ th(?:at|is)\ reason|in\ that\ case|as\ a\ result)\b
    ) | \W*(?:それ|これ|その(?:ため|結果)|だから|ですから|したがって|彼)""",
    re.IGNORECASE | re.VERBOSE,
)
_TO_THE_CLASS = re.compile(
    r"\b(?:any(?:one|body)|some(?:one|body)|who (?:can|knows|wants|remembers|thinks)|(?:one|any|many) of you)\b.*\?"
    r"|\b(?:raise your hands?|hands up|show of hands)\b",
    re.IGNORECASE,
)
_LEAST_QUESTION_WORDS = 7  # "Anyone?" and "Any questions, anybody?" are filler


def asks_the_class(sentence: str) -> bool:
    return len(sentence.split()) >= _LEAST_QUESTION_WORDS and bool(_TO_THE_CLASS.search(sentence))


def leans_back(sentence: str) -> bool:
    """Such as "That's why it fails", which makes no sense without the sentence before."""
    return bool(_LEANS.match(sentence))
