"""Gathers the manual, the headers' API pages and the built web page, for MkDocs. Usage: build.py FOLDER"""
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "src/sim/include/tarn"
COMMENT = r"/\*(?:(?!\*/).)*\*/"
LANGUAGES = {".c": "c", ".h": "c", ".py": "python", ".js": "js", ".ts": "ts", ".html": "html"}


def prose(comment: str) -> str:
    """A comment's text, with names as code and headers as links. Its indented lines are tables or formulas, and stay as they are."""
    lines = [re.sub(r"^\s*(/\*|\*(?!/)) ?|\s*\*/$", "", line) for line in comment.splitlines()]

    def marked(line: str) -> str:
        line = re.sub(r"(?<![`\w])\*?(?:tarn|TARN)_\w+(?![`\w.]\w)", r"`\g<0>`", line.replace(" * ", " \\* "))
        return re.sub(r"\b(\w+)\.h\b", lambda name: f"[{name[0]}]({name[1]}.md)" if (HEADERS / name[0]).exists() else name[0], line)
    return "\n".join(f"    {line}" if line.startswith("  ") else marked(line) for line in lines)


def api_page(header: Path) -> Iterator[str]:
    """Each of a header's paragraphs is a comment, some declarations, or both."""
    introduction, rest = re.split(r"(?<=\*/)\s*\n(?=#ifndef)", header.read_text(), maxsplit=1)
    yield f"# {header.name}\n\n{prose(introduction)}"
    rest = re.sub(r"#if.*\n(?:.*\n)*?#endif\n|#include .*\n|#endif\n\Z", "", rest.split("\n", 2)[2])
    for comment, code in re.findall(rf"\s*({COMMENT}\n)?((?:(?:typedef [^;{{]*\{{.*?^\}}[^\n]*|(?!/\*)[^\n]+)\n)*)", rest, re.S | re.M):
        names = re.findall(r"^TARN_API [^(]*?(\w+)\(|^\} (\w+);|^typedef struct \w+ (\w+);", code, re.M)
        if names:
            yield "## " + ", ".join("".join(name) for name in names)
        if code:
            yield f"```c\n{code.replace('TARN_API ', '')}```"
        if comment:
            yield prose(comment.rstrip())


def place_of(path: Path) -> Path:
    """Where a file of the project lies in the site."""
    if path == ROOT / "README.md":
        return Path("index.md")
    if path.is_relative_to(ROOT / "docs"):
        return path.relative_to(ROOT / "docs")
    if path == HEADERS:
        return Path("api/index.md")
    return Path("source", path.relative_to(ROOT)).with_name(path.name + ("" if path.suffix == ".md" else ".md"))


def listing(path: Path) -> str:
    if path.is_dir():
        return f"# {path.relative_to(ROOT)}\n\n" + "".join(f"- [{one.name}]({path.name}/{one.name})\n" for one in sorted(path.iterdir()) if one.name[0] not in "._")
    return f"# {path.relative_to(ROOT)}\n\n````{LANGUAGES.get(path.suffix, '')}\n{path.read_text()}````\n"


def write_manual(folder: Path) -> None:
    """Follows the links from the README. Any other file that a page links to becomes a page."""
    waiting, seen = [ROOT / "README.md"], {HEADERS}
    while waiting:
        path = waiting.pop()
        if path in seen:
            continue
        seen.add(path)
        target = folder / place_of(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        if path.parent == ROOT / "docs/media":
            shutil.copy(path, target)
            continue

        def relink(link: re.Match[str]) -> str:
            waiting.append((path.parent / link[1]).resolve())
            return "](" + "../" * (len(place_of(path).parts) - 1) + place_of(waiting[-1]).as_posix()
        text = path.read_text() if path.suffix == ".md" else listing(path)
        if path.suffix == ".md" or path.is_dir():
            text = re.sub(r"\]\((?!https:)([^)#]+)", relink, text)
        # The picture stays as the element's fallback.
        target.write_text(re.sub(r"<!-- live (.*) -->\n!\[(.*)\]\((.*)\)", r'<div class="live"><tarn-water \1><img slot="fallback" alt="\2" src="\3"></tarn-water></div>', text))


def write_api(folder: Path) -> None:
    folder.mkdir()
    rows = []
    for header in sorted(set(HEADERS.glob("*.h")) - {HEADERS / "tarn.h"}):
        page = list(api_page(header))
        (folder / f"{header.stem}.md").write_text("\n\n".join(page) + "\n")
        summary = " ".join(page[0].split("\n\n")[1].split()).split(". ")[0].rstrip(".")
        rows.append(f"| [{header.name}]({header.stem}.md) | {summary} |\n")
    (folder / "index.md").write_text("# C API\n\n`<tarn/tarn.h>` includes all of these. Start with [base.h](base.md).\n\n| Header | What it has |\n|---|---|\n" + "".join(rows))


if __name__ == "__main__":
    destination = Path(sys.argv[1])
    shutil.rmtree(destination, ignore_errors=True)
    write_manual(destination)
    write_api(destination / "api")
    shutil.copytree(ROOT / "build/web", destination / "play")
    for name in "live.css", "live.js":
        shutil.copy(Path(__file__).with_name(name), destination)
