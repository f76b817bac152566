import Content
import Markup
import Testing
import UnicodeText

@Suite struct StyleTests {
  @Test(arguments: [
    (":root {--d: none} p {display: var(--d)}", "ac"), ("#h {color: red; p {display:none}}", "ac"),
    ("p {display:none; &:hover {display:block}}", "ac"), ("p {display:none; display:hidden}", "ac"),
    ("p {font-size:0}", "ac"), ("p {font-size:0} b {font-size:1rem}", "abc"), ("p {filter:blur(4px)}", "ac"),
    ("p {max-height:0; overflow:hidden}", "ac"), ("p {height:0}", "abc"),
    ("p {display:none}", "ac"), ("#h .t {display:none}", "ac"), ("#h > b {display:none}", "abc"),
    ("#h > p > b {opacity: 0.0}", "ac"), ("u, i {display:none}", "b"), ("u + div, u ~ i {display:none}", "a"),
    (".t {display:none} p {display:block}", "ac"), ("p {display:none} p {display:block}", "abc"),
    ("p {display:none !important} #h .t {display:block}", "ac"),
    ("#h {visibility:hidden} b {visibility:visible}", "abc"),
    ("#h {opacity:0} b {opacity:1}", "ac"), ("p:hover, .mobile p, p::before {display:none}", "abc"),
    ("p:not(.x):not(:hover) {display:none}", "ac"), ("[data-k^='y'] {display:none}", "ab"),
    ("@media screen {p {display:none}} @media (max-width: 9px) {u {display:none}}", "ac"),
    ("/* p {display:none} */ @keyframes k {from {opacity:0}} u {color:transparent}", "bc"),
  ]) func theCascadeDecidesWhatShows(css: String, shown: String) throws {
    var page = HTMLText()
    page.sheet = StyleSheet(css)
    let side = try page.render("<u>a</u><div id=h><p class=t><b>b</b></p></div><i data-k=yes>c</i>")
    #expect(side.text.plain.words.joined() == shown)
  }

  @Test func anInlineStyleBeatsAnId() throws {
    for (room, shown) in [("margin:4px", "owl fox"), ("padding:2px 0", "owlfox")] {
      #expect(
        try HTMLText.render("<style>i{display:inline-block;\(room)}</style><i>owl</i><i>fox</i>").text.text == shown)
    }
    #expect(try HTMLText.render("<style>#a{display:none}</style><p id=a style='display:block'>x").text.text == "x")
  }

  @Test func selectorsThatTakeTooLongAreRefused() {
    var page = HTMLText()
    page.sheet = StyleSheet("div:empty " + String(repeating: "div ", count: 25) + "{display:none}")
    #expect(throws: CardFault.self) { try page.render(String(repeating: "<div>", count: 150)) }
  }
}

@Suite struct PageTests {
  @Test(arguments: [
    ("if x:<br>&nbsp;&nbsp; &nbsp;go()<br>&nbsp;end", "if x:\n    go()\nend"),
    ("<div style='white-space:pre'>a\n  b</div>", "a\n  b"),
    ("<ol start=3><li>a<ul><li>b</ul><li hidden>x<li>c</ol>", "3. a\n  • b\n4. c"),
    ("<table><tr><th>One<th>Many<tr><td>Fuchs<td>Füchse</table>", "One   │ Many\n──────┼───────\nFuchs │ Füchse"),
    (#"\(\frac{a}<br>{<b>b</b>c}\)"#, "a/(bc)"), (#"<code>\(x\)</code>"#, #"\(x\)"#),
    (#"<p hidden>\(\def\e{x^2}\)</p>\(\e\)"#, "x²"), ("a<button>Show</button> <a href='#'>More</a>", "a"),
  ]) func aPageReads(html: String, text: String) throws { #expect(try HTMLText.render(html).text.text == text) }

  @Test func whatIsDeletedIsStruck() throws {
    #expect(try HTMLText.render("<del>a</del>").text.commonStyle == .struck)
    #expect(try MarkdownText.render("~~a~~").text.commonStyle == .struck)
  }

  @Test func aHiddenSoundPlaysAndAHiddenPictureIsNotDrawn() throws {
    let side = try HTMLText.render("<p style='display:none'>[sound:a.mp3]</p><img src=logo.png style='opacity:0'>")
    #expect(side.media.map(\.name) == ["a.mp3"])
  }

  @Test(arguments: [
    #"$\frac{a}{b}c$ and **more**"#, "| a | b |\n|---|---|\n| $x^2$ | 漢字[かんじ] |", "{今日|きょう}は ~~no~~",
  ]) func writtenHTMLReadsBackWithItsShapes(markdown: String) throws {
    let text = try MarkdownText.render(markdown).text
    let again = try HTMLText.render(HTMLText.html(text)).text
    #expect(again.plain == text.plain)
    #expect(again.inlays.map(\.kind) == text.inlays.map(\.kind))
    #expect(!text.inlays.isEmpty)
  }

  @Test(arguments: [
    ("$HOME/$USER", "$HOME/$USER"), ("${A}_$B", "${A}_$B"), ("the $n$th", "the nth"), ("H<sub>2</sub>O", "H₂O"),
    ("> [!note]- Rivers\n> The Nile", "Rivers\nThe Nile"), ("$$\na\n- b\n$$", "a - b"),
    ("x\n| a | b |\n|---|---|\n| 1 | 2 |\ny", "x\na b\n1 2\ny"),
  ]) func markdownReads(source: String, plain: String) throws { #expect(try MarkdownText.plain(source) == plain) }
}
