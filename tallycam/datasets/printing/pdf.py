"""A PDF whose pages are drawn in SVG. Only flat fills, strokes and plain text are carried over."""

import io
from collections.abc import Iterable, Iterator

import pydyf
import svgelements as svg

_POINTS_A_MM = 72 / 25.4
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")  # in PDF's order
_FONT = "Helvetica"  # Every viewer has it, so it need not be embedded.
# Viewers lack Hungarian's long vowels, so their accent, under code 1, is set back over o and u.
_LONG_VOWELS = {"ő": "o\1", "ű": "u\1", "Ő": "Ö", "Ű": "Ü"}
_BACK, _FORWARD = 445, -112  # in thousandths of the size


def document(title: str, width: float, height: float, drawings: Iterable[str]) -> bytes:
    """A page for each drawing. Its units, like the page's size, are millimetres."""
    pdf = pydyf.PDF()
    pdf.info["Title"] = pydyf.String(title)
    font = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": f"/{_FONT}"})
    more = pydyf.Array([1, "/hungarumlaut"])
    font["Encoding"] = pydyf.Dictionary({"BaseEncoding": "/WinAnsiEncoding", "Differences": more})
    for drawing in drawings:
        content = pydyf.Stream(compress=True)
        content.set_matrix(_POINTS_A_MM, 0, 0, -_POINTS_A_MM, 0, height * _POINTS_A_MM)
        for element in svg.SVG.parse(io.StringIO(drawing), reify=False).elements():
            if isinstance(element, svg.Shape | svg.Text):
                _draw(content, element)
        pdf.add_object(content)
        page = {
            "Type": "/Page",
            "Parent": pdf.pages.reference,
            "MediaBox": pydyf.Array([0, 0, width * _POINTS_A_MM, height * _POINTS_A_MM]),
            "Resources": pydyf.Dictionary({"Font": pydyf.Dictionary({_FONT: font})}),
            "Contents": content.reference,
        }
        pdf.add_page(pydyf.Dictionary(page))
    pdf.write(output := io.BytesIO())
    return output.getvalue()


def _draw(content: pydyf.Stream, element: svg.Shape | svg.Text) -> None:
    content.push_state()
    content.set_matrix(*(element.transform[index] for index in range(6)))
    if filled := element.fill.value is not None:
        content.set_color_rgb(*_channels(element.fill))
    if stroked := element.stroke.value is not None:
        content.set_color_rgb(*_channels(element.stroke), stroke=True)
        content.set_line_width(element.stroke_width)
        content.set_line_cap(_CAPS.index(element.values.get("stroke-linecap", "butt")))
        content.set_line_join(_JOINS.index(element.values.get("stroke-linejoin", "miter")))
    if isinstance(element, svg.Text):
        _write(content, element)
    else:
        _trace(content, element)
        if filled and stroked:
            content.fill_and_stroke()
        elif filled:
            content.fill()
        elif stroked:
            content.stroke()
        else:
            content.end()
    content.pop_state()


def _trace(content: pydyf.Stream, shape: svg.Shape) -> None:
    for segment in shape.segments(transformed=False):
        if isinstance(segment, svg.Move):
            content.move_to(*segment.end)
        elif isinstance(segment, svg.Close):
            content.close()
        elif isinstance(segment, svg.Line):
            content.line_to(*segment.end)
        else:
            for curve in _cubics(segment):
                content.curve_to(*curve.control1, *curve.control2, *curve.end)


def _cubics(curve: svg.Curve) -> Iterator[svg.CubicBezier]:
    """PDF has no other kind of curve."""
    if isinstance(curve, svg.Arc):
        yield from curve.as_cubic_curves()
    elif isinstance(curve, svg.QuadraticBezier):
        handles = (end + (curve.control - end) * (2 / 3) for end in (curve.start, curve.end))
        yield svg.CubicBezier(curve.start, *handles, curve.end)
    else:
        yield curve


def _write(content: pydyf.Stream, text: svg.Text) -> None:
    content.begin_text()
    content.set_font_size(_FONT, text.font_size)
    content.set_text_matrix(1, 0, 0, -1, text.x, text.y)
    letters = text.text.translate(str.maketrans(_LONG_VOWELS)).encode("cp1252", "replace")
    runs = (pydyf.String(run).data for run in letters.split(b"\1"))
    content.show_text((b" %d (\1) %d " % (_BACK, _FORWARD)).join(runs))
    content.end_text()


def _channels(colour: svg.Color) -> Iterator[float]:
    return (channel / 255 for channel in (colour.red, colour.green, colour.blue))
