import openpyxl
import pytest

from app.glossary.files import format_glossary, parse_glossary, read_glossary
from app.glossary.terms import Glossary, Term
from assets.errors import YotenError

COURSE = Glossary((Term("gradient descent", "勾配降下法"), Term("T cell", "T細胞"), Term("Bayes", "")))
CLEAN = "gradient descent,勾配降下法\nT cell,T細胞\nBayes,\n"


@pytest.fixture
def read(tmp_path):
    def read(text, name="用語 1.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_glossary(tmp_path / name)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_every_encoding_reads_alike(read, encoding):
    assert read(CLEAN.replace("\n", "\r\n"), encoding=encoding) == COURSE


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "\t").replace("gradient descent", '"gradient\ndescent"'),
        CLEAN.replace(",", ";").replace("T cell", '"T\ncell"'),
        f"```csv\n{CLEAN}```\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "English term,Japanese (日本語)\n" + CLEAN,
        "機械学習 2025,\nCourse:,情報学\n,\n英語,日本語訳\n" + CLEAN,
        "Week 3 glossary\n\n" + CLEAN + ",\n\n" + CLEAN,
        "用語,英語\n勾配降下法,gradient descent\nT細胞,T cell\n,Bayes\n",
        "勾配降下法,gradient descent\nT細胞,T cell\n,Bayes\n",
        'No.,Term,備考,和訳\n1,gradient descent,"重要,\n試験",勾配降下法\n2,T cell,免疫,T細胞\n3,Bayes,人名,\n',
        "Week 1,gradient descent,勾配降下法,最適化の方法。\nWeek 2,T cell,T細胞,免疫\nWeek 3,Bayes,,人名\n",
        "ｇｒａｄｉｅｎｔ　ｄｅｓｃｅｎｔ，勾配降下法\n T cell ，　Ｔ細胞\nBayes\n",
        '"gradient descent","勾配降下法(こうばいこうかほう)、最急降下法"\n"T cell","T細胞"\n"Bayes","-"\n',
        "| English | Japanese |\n|---|---|\n| gradient descent | 勾配降下法 |\n| T cell | T細胞 |\n| Bayes | |\n",
    ],
)
def test_tables_as_people_save_them_read_like_a_clean_one(read, text, name):
    assert read(text, name) == COURSE


@pytest.mark.parametrize("between", [",", ", ", "\t", "=", " = ", ":", "：", " → ", "->", " - ", "、", " ", "　"])
def test_typed_lines_take_any_separator(between):
    assert parse_glossary(f"1. gradient descent{between}勾配降下法\n\n・T cell{between}T細胞\nBayes") == COURSE


def test_typed_lines_may_each_differ():
    assert parse_glossary("gradient descent（勾配降下法）\nT細胞 = T cell\n# people\nBayes") == COURSE


def test_bad_rows_are_reported_by_line_and_the_others_load(read):
    glossary = read('cell,細胞\n,酵素\n"gene,遺伝子\nCell,セル\nlipid,??\nmean,arithmetic,平均\n"acid",酸\n')
    assert glossary.terms == (Term("cell", "細胞"), Term("acid", "酸"))
    expected = {2: "no English", 3: "quotation mark", 4: '"細胞" (Line 1)', 5: "CSV UTF-8", 6: "not Japanese"}
    for problem, (line, cause) in zip(glossary.problems, expected.items(), strict=True):
        assert problem.startswith(f"Line {line}: ")
        assert cause in problem


def test_entries_that_look_like_headers_or_stay_in_latin_letters_load():
    terms = parse_glossary("term, 用語\nEnglish, 英語\ndeoxyribonucleic acid = DNA\nPython, Python").terms
    assert [term.japanese for term in terms] == ["用語", "英語", "DNA", "Python"]


def test_an_abbreviation_in_brackets_becomes_a_hint():
    assert parse_glossary("gross domestic product (GDP), 国内総生産").terms == (
        Term("gross domestic product", "国内総生産"),
        Term("GDP", ""),
    )


def test_formatted_text_reads_back():
    awkward = [
        ("1,2-dichloroethane", "1,2-ジクロロエタン"),
        ("E = mc2", "質量とエネルギーの等価性"),
        ("one-to-one", "1:1対応"),
        ('"big O" notation', "O記法"),
        ("Bayes, Thomas", ""),
        ("std::map", ""),
        ("C#", "C#"),
        ("input/output", "入力/出力"),
        ("ribonucleic acid", "RNA"),
    ]
    glossary = Glossary(COURSE.terms + tuple(Term(*pair) for pair in awkward))
    assert format_glossary(COURSE) == "gradient descent = 勾配降下法\nT cell = T細胞\nBayes\n"
    assert parse_glossary(format_glossary(glossary)) == glossary


def test_workbooks_give_every_sheet_of_terms(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Fill in one sheet a week"])
    for title, rows in {
        "Week 1": [["機械学習"], [], [None, "番号", "英語", "日本語"], [None, 1, "gradient descent", "勾配降下法"]],
        "Week 2": [["T細胞", "T cell"], [None, "Bayes"], ["酵素"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    glossary = read_glossary(tmp_path / "a.xlsx")
    assert glossary.terms == COURSE.terms
    assert [problem.split(":")[0] for problem in glossary.problems] == ["Week 2, row 3"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "English,Japanese\n", "no terms"),
        ("a.csv", "a,あ\n" * 20_001, "more than 20,000 rows"),
        ("a.xlsx", CLEAN, "not a .xlsx file"),
        ("a.xls", CLEAN, "Save a copy as .xlsx"),
    ],
    ids=["empty", "too long", "mislabelled", "old"],
)
def test_unusable_files_are_refused_with_the_cause(read, name, text, message):
    with pytest.raises(YotenError, match=message):
        read(text, name)
