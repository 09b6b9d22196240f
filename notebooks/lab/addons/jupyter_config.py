"""Makes Jupyter's HTML export readable. Jupyter loads this from a folder on JUPYTER_CONFIG_PATH.

JupyterLab's export dialog has "Sanitize HTML output" ticked. nbconvert then runs Markdown cells
and HTML outputs through its clean_html filter, which allows no heading, paragraph, image or table
header, and prints them as tags. No markup escapes that: even the <tbody> that the parser supplies
is printed. The filter here still sanitizes, with the same library, but allows a document's markup.
"""

import html
import re
from base64 import b64encode

TAGS = """a abbr acronym b blockquote br caption code dd del details div dl dt em figcaption figure
    h1 h2 h3 h4 h5 h6 hr i img li ol p pre small span strong sub summary sup
    table tbody td tfoot th thead tr ul""".split()
ATTRIBUTES = "align alt class colspan height id rowspan scope start style title width".split()
STYLES = """background-color border-top color display font-size font-style font-weight margin
    margin-left margin-right max-width min-width overflow-wrap overflow-x padding table-layout
    text-align vertical-align white-space width""".split()

# A link with no scheme has no colon, nor an entity that could stand for one.
LINK = re.compile(r"(https?|mailto):.*|[^:&]*", re.IGNORECASE)


def allows(tag, attribute, value):
    if (tag, attribute) == ("a", "href"):
        return LINK.fullmatch(value) is not None  # so data: is for images alone
    return attribute in ATTRIBUTES or (tag, attribute) == ("img", "src")


def clean_html(markup):
    import bleach
    from bleach.css_sanitizer import CSSSanitizer

    return bleach.clean(
        markup.decode() if isinstance(markup, bytes) else str(markup),
        tags=TAGS,
        attributes=allows,
        protocols=["http", "https", "mailto", "data"],
        css_sanitizer=CSSSanitizer(allowed_css_properties=STYLES),
    )


def describe_images(notebook, resources):
    """Gives images the alternative text in their metadata, which nbconvert's template ignores."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            forms = output.get("data", {})
            kind = "image/svg+xml" if "image/svg+xml" in forms else "image/png"
            alt = output.get("metadata", {}).get(kind, {}).get("alt")
            if alt and kind in forms:
                encoded = forms[kind] if kind == "image/png" else b64encode(forms[kind].encode()).decode()
                source = html.escape(f"data:{kind};base64,{encoded}")
                forms.setdefault("text/html", f'<img src="{source}" alt="{html.escape(str(alt))}">')
    return notebook, resources


c = get_config()  # noqa: F821
c.HTMLExporter.filters.update({"clean_html": clean_html})
c.HTMLExporter.preprocessors.append(describe_images)
