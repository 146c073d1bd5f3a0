"""The audit as one page that needs no other file."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from tussle.lab.audit import figures
from tussle.lab.audit.findings import findings, warnings
from tussle.lab.audit.results import Audit, Verdict
from tussle.spelling import listing


def page(audit: Audit) -> str:
    templates = Environment(
        loader=PackageLoader("tussle.lab.audit"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    wordings = figures.margin, figures.signed, figures.points, figures.percent, figures.written, listing
    templates.filters |= {one.__name__: one for one in (*wordings, figures.tone, figures.reach)}
    template = templates.get_template("report.html")
    return template.render(audit=audit, findings=findings(audit), warnings=warnings(audit), Verdict=Verdict)
