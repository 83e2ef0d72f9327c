import pptx
import pytest

from app.glossary.files import format_glossary, parse_glossary, read_glossary
from app.glossary.slides import MOST_TERMS, slide_terms
from app.glossary.terms import Term
from tests.app.documents.pdf_files import write_pdf
from tests.app.glossary.decks import BIOLOGY, ECONOMICS, MACHINE_LEARNING

FOOTER = "Kitano Polytechnic, Autumn Trimester"
BOX = (0, 0, 100, 100)


def write_pptx(path, slides):
    deck = pptx.Presentation()
    for text in slides:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = text.split("\n", 1)
    deck.save(path)
    return path


def terms_of(deck, path):
    write = write_pdf if path.suffix == ".pdf" else write_pptx
    return slide_terms(write(path, [f"{slide}\n{FOOTER} {n}" for n, slide in enumerate(deck.split("\n\n"), 1)]))


@pytest.mark.parametrize("name", ["deck.pdf", "deck.pptx"])
@pytest.mark.parametrize(
    ("deck", "wanted", "everyday"),
    [
        (
            MACHINE_LEARNING,
            "backpropagation, learning rate, loss function, neural networks, overfitting, SGD, ReLU, Hinton",
            "agenda homework friday summary questions size step works large",
        ),
        (
            BIOLOGY,
            "Krebs cycle, ATP, ATP synthase, electron transport chain, glycolysis, pyruvate, Hans Krebs",
            "objectives describe people prize role phosphorylates yields bio",
        ),
        (
            ECONOMICS,
            "marginal cost, demand curve, deadweight loss, elasticity, GDP, John Maynard Keynes, monetary policy",
            "coffee morning example people goes respond",
        ),
    ],
    ids=["machine learning", "biology", "economics"],
)
def test_terms_acronyms_and_names_are_found_and_everyday_words_are_not(tmp_path, name, deck, wanted, everyday):
    found = [term.english for term in terms_of(deck, tmp_path / name)]
    assert set(wanted.split(", ")) <= set(found)
    assert not set(" ".join(found).lower().split()) & {*everyday.split(), "kitano", "trimester"}


@pytest.mark.parametrize(
    ("deck", "pairs"),
    [
        (MACHINE_LEARNING, {"gradient descent": "勾配降下法"}),
        (BIOLOGY, {"oxidative phosphorylation": "酸化的リン酸化"}),
        (
            ECONOMICS,
            {
                "law of demand": "需要の法則",
                "consumer surplus": "消費者余剰",
                "externality": "外部性",
                "public good": "公共財",
            },
        ),
    ],
    ids=["english first", "japanese first", "table"],
)
def test_translations_on_the_slides_come_first_and_remarks_are_not_translations(tmp_path, deck, pairs):
    terms = terms_of(deck, tmp_path / "deck.pdf")
    assert terms[: len(pairs)] == [Term(*pair) for pair in pairs.items()]
    assert not any(term.japanese for term in terms[len(pairs) :])


def test_tables_groups_and_notes_reach_the_glossary(tmp_path):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    table = slide.shapes.add_table(1, 2, *BOX).table
    table.cell(0, 0).text, table.cell(0, 1).text = "eigenvalue", "固有値"
    slide.shapes.add_group_shape().shapes.add_textbox(*BOX).text = "Use the SVD"
    slide.notes_slide.notes_text_frame.text = "This is due to Cholesky."
    deck.save(tmp_path / "deck.pptx")
    glossary = read_glossary(tmp_path / "deck.pptx")
    assert set(glossary.terms) == {Term("eigenvalue", "固有値"), Term("SVD", ""), Term("Cholesky", "")}
    assert parse_glossary(format_glossary(glossary)) == glossary


def test_a_long_deck_gives_its_most_used_terms(tmp_path):
    genes = [f"We study BRC{n}." for n in range(80)] + ["It has mRNA.", "We see mRNA.", "So mRNA is made."]
    terms = slide_terms(write_pptx(tmp_path / "deck.pptx", ["\n".join(genes)]))
    assert (len(terms), terms[0].english) == (MOST_TERMS, "mRNA")
