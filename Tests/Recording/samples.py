"""A model-written deck with a kanji, a formula, a labelled diagram, an occlusion and a page, in that order."""

import json
from pathlib import Path

CARDS: str = r"""Q: 金[きん]曜[よう]日[び]
A: Friday

Q: Solve $ax^2+bx+c=0$
A: $$x=\frac{-b\pm\sqrt{b^2-4ac}}{2a}$$

Q: Which part carries the signal away? ![](neuron.svg)
A: The axon
"""

PAGE: str = """Q: Which of these is <span style="color:green">borrowed</span> when it is moved, and why is that refused?
```rust
let names = vec![String::from("a")];
let first = &names[0]; // borrowed here
drop(names);
```
A: `names`, since `first` still points into it.
"""

NEURON: str = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 340" font-family="Noto Sans" font-size="25">
<g fill="none" stroke="#e0a030" stroke-linecap="round">
<path stroke-width="13" d="M170 170 95 105M170 170 70 195M170 170 125 265M170 170 190 80M170 170 235 250M200 170H660"/>
<path stroke-width="6" d="M95 105 45 100M95 105 85 62M70 195 30 170M70 195 40 240M125 265 80 285M125 265 140 305
M190 80 165 45M190 80 230 55M235 250 232 290M660 170 720 120 762 125M660 170H758M660 170 715 225 755 228"/></g>
<circle cx="170" cy="170" r="52" fill="#f2bd55"/><circle cx="170" cy="170" r="21" fill="#7b52ab"/>
<g fill="#8fc4ee" stroke="#3f7fb8" stroke-width="2"><rect x="290" y="149" width="100" height="42" rx="20"/>
<rect x="405" y="149" width="100" height="42" rx="20"/><rect x="520" y="149" width="100" height="42" rx="20"/></g>
<path stroke="#333" stroke-width="1.5" d="M222 60 290 42M182 180 300 280M455 150V105M640 175 560 245M745 122 720 65"/>
<text x="296" y="48">Dendrite</text><text x="306" y="298">Nucleus</text><text x="378" y="96">Myelin sheath</text>
<text x="520" y="272">Axon</text><text x="655" y="55">Terminal</text></svg>"""

# Left, top and width of each label, in hundredths.
LABELS: list[tuple[int, int, int]] = [(46, 20, 23), (36, 6, 16), (37, 79, 15), (63, 72, 11), (80, 8, 16)]


def write_samples(parent: Path) -> Path:
    folder = parent / "Samples"
    (folder / "Nerves" / "media").mkdir(parents=True)
    (folder / "Cards.md").write_text(CARDS)
    for place in [folder, folder / "Nerves" / "media"]:
        (place / "neuron.svg").write_text(NEURON)
    (folder / "Pages.md").write_text(PAGE)
    shapes = "".join(
        f"{{{{c{number}::image-occlusion:rect:left={left / 100}:top={top / 100}:width={width / 100}:height=.11:oi=1}}}}"
        for number, (left, top, width) in enumerate(LABELS, start=1)
    )
    side = "{{Header}}{{cloze:Occlusion}}{{Image}}"
    fields = [{"name": name} for name in ["Occlusion", "Image", "Header"]]
    note_type = {"name": "Occlusion", "type": 1, "flds": fields, "tmpls": [{"qfmt": side, "afmt": side}]}
    (folder / "Nerves" / "note-types.json").write_text(json.dumps([note_type]))
    note = f"#separator:tab\n#notetype:Occlusion\n#cards column:1\n0\t{shapes}\t<img src=neuron.svg>\tA neuron\n"
    (folder / "Nerves" / "notes.txt").write_text(note)
    return folder


def write_many(parent: Path, count: int) -> Path:
    """Cards with different kanji, and a library that deals them all."""
    rows = (f"{chr(0x4E00 + 17 * n)}{chr(0x4E01 + 13 * n)}\tmeaning {n}\n" for n in range(count + 50))
    (deck := parent / "kanji.tsv").write_text("word\tmeaning\n" + "".join(rows))
    (parent / "home").mkdir()
    (parent / "home" / "config").write_text(f"round_size = {count + 50}\nnew_per_day = {count + 50}\n")
    return deck
