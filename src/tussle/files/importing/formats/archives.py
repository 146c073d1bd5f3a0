"""Opening zip archives and XML, both of which can be far larger inside than out."""

import io
import zlib
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tussle import limits
from tussle.errors import BadInput


def unpacked(raw: bytes) -> dict[str, bytes]:
    """Every file of an archive, by its name."""
    try:
        with ZipFile(io.BytesIO(raw)) as archive:
            members = archive.infolist()
            limits.ARCHIVED_FILES.check(len(members))
            limits.UNPACKED_BYTES.check(sum(member.file_size for member in members))
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise BadInput("the archive is compressed in an unusual way")
            # Asking for the declared size bounds the work, even where that size is a lie.
            return {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    except BadInput:
        raise
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise BadInput("the archive is damaged, or has a password") from None


def parse_xml(text: str) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    limits.XML_TAGS.check(text.count("<"))
    try:
        root: Element = fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise BadInput("XML with a DOCTYPE or entities is refused") from None
    except ParseError as error:
        raise BadInput(f"not valid XML: {error}") from None
    return root
