"""Spot sentences that lean on the one before, such as "That's why it fails.\""""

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


def leans_back(sentence: str) -> bool:
    return bool(_LEANS.match(sentence.replace("’", "'")))
