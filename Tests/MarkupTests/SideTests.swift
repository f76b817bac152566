import Content
import Markup
import Testing
import UnicodeText

extension Side {
  /// A word for each block.
  fileprivate var outline: [String] {
    blocks.map { block in
      switch block.kind {
      case .paragraph, .item: block.text.text.substituting("\u{FFFC}", "@")
      case .media(let media): media.name
      case .code(let language): "code \(language): \(block.text.text)"
      case .table:
        Tabulation(block).cells.map { $0.map { $0.media.first?.name ?? $0.plain }.joined(separator: ",") }.joined(
          separator: ";")
      case .formula: "formula"
      case .rule: "rule"
      case .space: ""
      }
    }
  }
}

@Suite struct SideTests {
  static let pages: [(html: String, outline: [String], plain: String)] = [
    ("a<br><img src=1.png><br>b <img src=2.png>", ["a", "1.png", "b", "2.png"], "a\n\nb"),
    ("<img src=1.png>a <img src=2.png> b[sound:3.mp3] c", ["1.png", "a @ b c", "3.mp3"], "a b c"),
    ("<ul><li><img src=1.png><li>b</ul><hr>c", ["1.png", "• b", "rule", "c"], "\nb\nc"),
    ("<table><tr><td><img src=1.png><td><img src=2.png><tr><td>a<td>b</table>", ["1.png,2.png;a,b"], "a b"),
    ("<table><tr><td rowspan=2>a<td>b<tr><td>c</table>", ["a,b;,c"], "a b\nc"),
    (
      "<table><tr><td><pre>1\n2</pre><td><pre class=language-c>  a;\nb;</pre></table>", ["code c: a;\nb;"],
      "1\n2 a;\nb;"
    ),
    (
      "x<pre><code class='lang-py'>if a:\n\n  b</code></pre>\\[y\\]", ["x", "code py: if a:\n\n  b", "formula"],
      "x\nif a:\n\n  b\ny"
    ),
  ]

  @Test(arguments: pages) func aPageIsItsBlocksInOrderAndPicturesAddNothingToItsText(
    html: String, outline: [String], plain: String
  ) throws {
    let text = try HTMLText.render(html).text
    #expect(Side(text).outline == outline)
    #expect(text.plain == plain)
  }

  @Test(arguments: [
    "a\n![](1.png)\nb ![](2.png) c", "- a\n  - b\n\n```rust\nlet a;\n\n  b\n```\nend",
    "| a | b |\n|---|---|\n| ![](1.png) | $x$ |\n| c | d |",
    "<span style=\"color:#ff0000\">a</span> <mark>b</mark>", "a **b** *c* ~~d~~ e<b>f(</b><i>g</i> ***h*** <u>i</u>",
  ]) func aSideIsExportedAsItStands(markdown: String) throws {
    let text = try MarkdownText.render(markdown).text
    for again in try [HTMLText.render(HTMLText.html(text)).text, MarkdownText.render(MarkdownText.written(text)).text] {
      #expect(Side(again).outline == Side(text).outline)
      #expect(again.runs.map(\.style).filter(\.isColored) == text.runs.map(\.style).filter(\.isColored))
      for style: TextStyle in [.bold, .italic, .struck, .underline] {
        #expect(again.text(without: [style, .ornament]).words == text.text(without: [style, .ornament]).words)
      }
    }
  }

  @Test(
    arguments: [
      ("<font color=green>a</font>", TextStyle(ink: .color(0x008000))),
      ("<i style='color:rgb(255, 0, 0);font-style:normal'>a</i>", TextStyle(ink: .color(0xFF0000))),
      (
        "<span style='color:hsl(240,100%,50%);background:#ff08 none'>a</span>",
        TextStyle(ink: .color(0xFF), highlight: 0xFFFF77)
      ),
      ("<style>.x{color:Red}</style><p class=x style='background:blue'>a", TextStyle(ink: .color(0xFF0000))),
      ("<span style='color:#222;background:white'>a</span>", []),
      ("<span style='color:#34495e'>a</span>", []),
      ("<span style='color:grey'>a</span>", TextStyle(ink: .muted)),
      ("<style>body{color:red}</style>a", []), ("<span style='font-weight:600'>a</span>", .bold),
      ("\\(\\textcolor{red}{a}\\)", TextStyle(ink: .color(0xFF0000))), ("\\({\\color{red}}a\\)", []),
      ("[latex]\\color[rgb]{0,0,1}a[/latex]", TextStyle(ink: .color(0xFF))),
    ] as [(String, TextStyle)]) func anAuthorsColoursAreKeptAndAPagesAreNot(html: String, style: TextStyle) throws
  {
    let text = try HTMLText.render(html).text
    #expect(text.plain == "a")
    #expect(text.commonStyle == style)
  }

  @Test(
    arguments: [
      ("<p style='font-size:12px'>Reading</p><p style='font-size:90px'>坏</p>", [.small, .huge]),
      ("<p style='font-size:90px'>坏</p>", []), ("<small>all of it</small>", []),
    ] as [(String, [TextStyle])]) func anAuthorsSizesCountWhereTheySetWordsApart(html: String, sizes: [TextStyle])
    throws
  {
    let blocks = Side(try HTMLText.render(html).text).blocks.withoutDominantSize
    #expect(blocks.flatMap(\.text.runs).map(\.style).filter { !$0.isEmpty } == sizes)
  }

  @Test func aGapOrAHighlightLiesUnderItsOwnSpacesOnly() throws {
    let gaps = try HTMLText.render("<b class=cloze>a \\(x\\) <i>b</i></b> <b class=cloze>c</b>").text
    #expect(gaps.spans.filter { !$0.style.contains(.cloze) }.map(\.text) == [" "])
    let marked = try HTMLText.render("<mark>a <i>b</i></mark> c").text
    #expect(marked.spans.filter { $0.style.highlight == nil }.map(\.text) == [" c"])
  }

  @Test(arguments: [
    ("<img src=a height=20>", true), ("<style>img{height:1.2em}</style><img src=a>", true),
    ("<img src=a style='max-height:24px;height:auto'>", true), ("<img src=a height=20 style='height:auto'>", false),
    ("<img src=a height=100%>", false), ("<img src=a height=200>", false), ("<p style='height:9px'><img src=a>", false),
  ]) func aPictureThatIsMadeLowIsAnIcon(html: String, isIcon: Bool) throws {
    #expect(try HTMLText.render(html).text.has(.icon) == isIcon)
  }

  @Test(arguments: [
    ("<span style=\"color:red\">a</span> <span>", "a <span>", "<span style=\"color:red\">a</span> <span>"),
    ("<mark style=\"background:pink\">a</mark>", "a", "<mark style=\"background:pink\">a"),
    ("$\\mathscr{L}$", "ℒ\u{FE01}", "ℒ"),
  ]) func aBetterReadingKeepsTheTextThatAnIdIsMadeFrom(markdown: String, plain: String, identifying: String) throws {
    let text = try MarkdownText.render(markdown).text
    #expect(text.plain.unicodeScalars.elementsEqual(plain.unicodeScalars))
    #expect(text.identifyingText.unicodeScalars.elementsEqual(identifying.unicodeScalars))
  }

  @Test(
    arguments: [
      ("rust", "fn f<'a>(x: &'a str) { g(\"if\", 'c', 1.5) } // if", ["fn", "\"if\"", "'c'", "1.5", "// if"]),
      ("python", "def f(): # don't\n  '''a\nb'''", ["def", "# don't", "'''a\nb'''"]), ("sh", "echo $# x2 # a", ["# a"]),
      ("", "SELECT a from b -- c", ["SELECT", "from", "-- c"]), ("", "if you do this for me", []),
      ("text", "if (a);", []), ("diff", " if a\n-b\n+c", ["-b", "+c"]),
    ] as [(String, String, [String])]) func codeIsColoured(language: String, code: String, tokens: [String])
  {
    let colored = CodeLexer.colored(StyledText(code, style: .code), language: language)
    #expect(colored.spans.filter { $0.style.ink != nil }.map(\.text) == tokens)
    #expect(colored.text == code)
  }
}

@Suite struct SmallMarkupTests {
  @Test(arguments: [
    ("rgb(255, 0, 0)", "white", false), ("rgb(0, 0, 0)", "black", true), ("rgba(0, 0, 0, 0)", "black", false),
  ])
  func aColourThatEndsInZeroIsNotClear(ground: String, ink: String, isConcealed: Bool) throws {
    let html = "a <span style='color: \(ink); background: \(ground)'>b</span>"
    #expect(try HTMLText.render(html).text.has(.concealed) == isConcealed)
  }

  @Test(arguments: [
    ("<ruby>漢字<rt>かんじ</rt></ruby>です", "{漢字|かんじ}です"), ("<ruby>Paris<rt>パリ</rt></ruby>", "Paris(パリ)"),
    ("<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp></ruby>", "{漢|かん}"),
  ]) func rubyOutlastsMarkdown(html: String, markdown: String) throws {
    #expect(try MarkdownText.written(HTMLText.render(html).text) == markdown)
    #expect(try MarkdownText.written(MarkdownText.render(markdown).text) == markdown)
  }

  @Test(arguments: ["।", "،", "؟"] as [Unicode.Scalar]) func punctuationHasNoScript(mark: Unicode.Scalar) {
    #expect(mark.script == nil)
  }
}
