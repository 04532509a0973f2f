"""Build XML elements briefly."""

import re

from lxml import etree

Element = etree._Element

# XML cannot hold these characters, even escaped.
FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def add(parent: Element, tag: str, text: object = None, /, **attributes: str) -> Element:
    child = etree.SubElement(parent, tag, attributes)
    if text is not None:
        child.text = str(text)
    return child


def add_all(parent: Element, tag: str, children: dict[str, object], **attributes: str) -> Element:
    """An element with a child for each value that is not None."""
    element = add(parent, tag, **attributes)
    for name, text in children.items():
        if text is not None:
            etree.SubElement(element, name).text = str(text)
    return element


def clean(text: str) -> str:
    """A person's text with a space for each character that XML forbids."""
    return FORBIDDEN.sub(" ", text)
