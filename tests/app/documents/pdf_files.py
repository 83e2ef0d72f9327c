"""Write small real PDFs."""

FONTS = (
    "/F1 <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    "/F2 <</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-H/DescendantFonts["
    "<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]>>"
)
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<33><33>]"


def write_pdf(path, pages, password=False):
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        content = "BT 14 TL 40 800 Td " + " ".join(map(_show, page.splitlines())) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<<{FONTS}>>>>>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, source in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    trailer = f"<</Size {len(objects) + 1}/Root 1 0 R{PASSWORD * password}>>"
    path.write_bytes(
        f"{body}xref\n0 {len(objects) + 1}\n{table}trailer\n{trailer}\nstartxref\n{len(body)}\n%%EOF".encode()
    )
    return path


def _show(line):
    font, encoding = ("F2", "utf-16-be") if max(line, default="") > "\u3000" else ("F1", "cp1252")
    return f"/{font} 10 Tf <{line.encode(encoding).hex()}> Tj T*"
