"""Words that are never part of a technical term, however rare the vocabulary finds them."""

import re

DETERMINERS = frozenset("a an the its their our your each every this these those".split())
_GRAMMAR = """
about above across after again against all almost along already also although always am among and another any are
around as at be because been before behind being below between beyond both but by can cannot could despite did do does
down during either else etc even ever few fewer for from further had has have he hence her here him his how however i if
in inside instead into is it itself just less let like many may me might more most much must my neither never no
none nor not now of off often on once one only onto or other others otherwise out outside over per rather same several
shall she should since so some sometimes still such than that them then there therefore they though three through
throughout thus to together too toward towards two under unless unlike until up upon us versus very via vs was we well
were what when whenever where whereas whether which while who whom whose why will with within without would yet you
four five six ten eg ie et al ok okay yes please thanks thank
"""
_CLASSROOM = """
acknowledgement acknowledgment agenda announcement answer appendix assignment basics chapter conclusion copyright
course deadline demo department discussion dr due edition email example exam exercise faculty fig goal grading homework
hour instructor intro introduction lecture lecturer lesson logistics midterm motivation outline overview part pp
prof professor pros cons question quiz readings recap references reminder reserved review semester slide
student summary syllabus takeaway textbook thing today tomorrow tutorial university week idea way lot objectives
concept people vocabulary
monday tuesday wednesday thursday friday saturday sunday january february march april june july august september
october november december
"""
_VERBS = """
achieve add affect allow appear apply argue ask assume avoid become begin bring build calculate call carry cause choose
combine come compare compute consider consist contain continue converge convert create decide decrease define depend
derive describe determine develop discover discuss diverge enable ensure equal evaluate exceed exist explain fail fall
find follow generate get give go happen help identify illustrate imply improve include increase indicate introduce
involve keep know lead look make maximise maximize meet minimise minimize need note obtain occur pick predict
prevent produce propose prove provide put raise reach read recall receive reduce refer remain remember remove repeat
replace represent require rise say see seem show solve start stay submit suggest summarize suppose take tell tend think
try understand use vary want watch write
buy correspond goes hold respond sell works yields
became began brought built came chose chosen done fell found gave given got kept knew known led made met rose said saw
seen shown taken took went written wrote
"""
_VAGUE = """
able available bad better bigger certain different difficult easier easy enough famous faster great important
interesting larger last later main new next old popular possible previous similar slower smaller typical useful usual
various whole worse
"""
# Usually filler, but "primary key", "page table" and "large language model" are terms.
DOUBTFUL = frozenset(
    "basic best big common fast good higher key large least lower measure page section simple slow small topic".split()
)
_PLAIN = DETERMINERS.union(_GRAMMAR.split(), _CLASSROOM.split(), _VERBS.split(), _VAGUE.split())
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))
_ADVERB_OR_CONTRACTION = re.compile(r".{2,}(?<!pp|mb|po|ma|mi|ta)ly|.+(?:n't|'ll|'re|'ve|'m|'d)")


def stems(word: str) -> list[str]:
    """The word, and whatever it could be an inflection of."""
    word = word.lower().removesuffix("'s")
    inflected = (word[: -len(ending)] + base for ending, base in _ENDINGS if word.endswith(ending))
    return [word, *(stem for stem in inflected if len(stem) > 2)]


def is_plain(word: str) -> bool:
    word = word.lower()
    return word != "computing" and bool(_PLAIN.intersection(stems(word)) or _ADVERB_OR_CONTRACTION.fullmatch(word))
