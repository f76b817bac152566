import Content
import Platform
import UnicodeText

/// A colour as CSS, HTML or LaTeX names it, and what it means to a reader. Black, white and the greys near them are a
/// page's own colours, which kuchi has too, so only the others are kept.
struct CSSColor: Sendable {
  /// A colour whose channels lie closer together than this is a grey.
  private static let leastInkChroma: Double = 40
  private static let leastDarkInkChroma: Double = 50
  private static let leastHighlightChroma: Double = 24

  static let white: CSSColor = CSSColor(0xFFFFFF)

  private static let named: [String: UInt32] = {
    let words = """
      aqua 0ff aquamarine 7fffd4 beige f5f5dc bisque ffe4c4 black 000 blue 00f blueviolet 8a2be2 brown a52a2a
      burlywood deb887 cadetblue 5f9ea0 chartreuse 7fff00 chocolate d2691e coral ff7f50 cornflowerblue 6495ed
      cornsilk fff8dc crimson dc143c cyan 0ff darkblue 00008b darkcyan 008b8b darkgoldenrod b8860b darkgray a9a9a9
      darkgreen 006400 darkkhaki bdb76b darkmagenta 8b008b darkolivegreen 556b2f darkorange ff8c00 darkorchid 9932cc
      darkred 8b0000 darksalmon e9967a darkseagreen 8fbc8f darkslateblue 483d8b darkslategray 2f4f4f
      darkturquoise 00ced1 darkviolet 9400d3 deeppink ff1493 deepskyblue 00bfff dimgray 696969 dodgerblue 1e90ff
      firebrick b22222 forestgreen 228b22 fuchsia f0f gold ffd700 goldenrod daa520 gray 808080 green 008000
      greenyellow adff2f hotpink ff69b4 indianred cd5c5c indigo 4b0082 khaki f0e68c lavender e6e6fa lawngreen 7cfc00
      lemonchiffon fffacd lightblue add8e6 lightcoral f08080 lightcyan e0ffff lightgoldenrodyellow fafad2
      lightgray d3d3d3 lightgreen 90ee90 lightpink ffb6c1 lightsalmon ffa07a lightseagreen 20b2aa lightskyblue 87cefa
      lightslategray 789 lightsteelblue b0c4de lightyellow ffffe0 lime 0f0 limegreen 32cd32 magenta f0f maroon 800000
      mediumaquamarine 66cdaa mediumblue 0000cd mediumorchid ba55d3 mediumpurple 9370db mediumseagreen 3cb371
      mediumslateblue 7b68ee mediumspringgreen 00fa9a mediumturquoise 48d1cc mediumvioletred c71585 midnightblue 191970
      mistyrose ffe4e1 moccasin ffe4b5 navajowhite ffdead navy 000080 olive 808000 olivedrab 6b8e23 orange ffa500
      orangered ff4500 orchid da70d6 palegoldenrod eee8aa palegreen 98fb98 paleturquoise afeeee palevioletred db7093
      papayawhip ffefd5 peachpuff ffdab9 peru cd853f pink ffc0cb plum dda0dd powderblue b0e0e6 purple 800080
      rebeccapurple 639 red f00 rosybrown bc8f8f royalblue 4169e1 saddlebrown 8b4513 salmon fa8072 sandybrown f4a460
      seagreen 2e8b57 sienna a0522d silver c0c0c0 skyblue 87ceeb slateblue 6a5acd slategray 708090 springgreen 00ff7f
      steelblue 4682b4 tan d2b48c teal 008080 thistle d8bfd8 tomato ff6347 turquoise 40e0d0 violet ee82ee wheat f5deb3
      white fff yellow ff0 yellowgreen 9acd32
      """.words
    let pairs = stride(from: 0, to: words.count, by: 2).map { (words[$0], CSSColor(hex: words[$0 + 1])?.hex ?? 0) }
    return Dictionary(uniqueKeysWithValues: pairs)
  }()

  /// Red, green and blue from 0 to 255, as they come out on a white page.
  private let channels: [Double]

  /// Parses a colour, or fails if the text has none. Of a shorthand such as `background`, the first colour counts.
  init?(_ text: String) {
    let text = text.lowercased().trimmed
    if let (function, rest) = text.cut(at: "("), let name = function.words.last,
      name.begins("rgb") || name.begins("hsl")
    {
      self.init(isHSL: name.begins("hsl"), arguments: rest.pieces(")")[0])
      return
    }
    let colors = text.words.lazy.compactMap { word in
      Self.named[word.substituting("grey", "gray")].map(CSSColor.init) ?? word.after("#").flatMap(CSSColor.init(hex:))
    }
    guard let color = colors.first ?? (text.count == 6 ? CSSColor(hex: text) : nil) else { return nil }
    self = color
  }

  private init(_ hex: UInt32) { self.init([16, 8, 0].map { Double(hex >> $0 & 0xFF) }, alpha: 1) }

  private init(_ channels: [Double], alpha: Double) {
    self.channels = channels.map { 255 + ($0.clamped(to: 0...255) - 255) * alpha.clamped(to: 0...1) }
  }

  private init?(hex: String) {
    let digits = hex.compactMap(\.hexDigitValue).map(Double.init)
    guard digits.count == hex.count, [3, 4, 6, 8].contains(digits.count) else { return nil }
    let pairs: [Double] = digits.count < 6 ? digits.flatMap { [$0, $0] } : digits
    let bytes = stride(from: 0, to: pairs.count, by: 2).map { (place: Int) -> Double in
      pairs[place] * 16 + pairs[place + 1]
    }
    self.init(Array(bytes.prefix(3)), alpha: (bytes[safe: 3] ?? 255) / 255)
  }

  private init?(isHSL: Bool, arguments: String) {
    let words = arguments.substituting(",", " ").substituting("/", " ").words
    let numbers = words.compactMap { Double($0.substituting("%", "").substituting("deg", "")) }.filter(\.isFinite)
    guard numbers.count == words.count, numbers.count >= 3 else { return nil }
    let alpha = numbers[safe: 3].map { words[3].ends("%") ? $0 / 100 : $0 } ?? 1
    guard isHSL else {
      self.init((0..<3).map { words[$0].ends("%") ? numbers[$0] * 2.55 : numbers[$0] }, alpha: alpha)
      return
    }
    let (saturation, lightness) = (numbers[1].clamped(to: 0...100) / 100, numbers[2].clamped(to: 0...100) / 100)
    let (hue, reach) = (
      numbers[0].truncatingRemainder(dividingBy: 360) / 30, saturation * min(lightness, 1 - lightness)
    )
    let channels = [12.0, 20, 16].map { (offset: Double) -> Double in
      let turn: Double = (offset + hue).truncatingRemainder(dividingBy: 12)
      let slope: Double = min(turn - 3, 9 - turn).clamped(to: -1...1)
      return 255 * (lightness - reach * slope)
    }
    self.init(channels, alpha: alpha)
  }

  private var hex: UInt32 { channels.reduce(0) { $0 << 8 | UInt32($1.rounded()) } }
  private var chroma: Double { (channels.max() ?? 0) - (channels.min() ?? 0) }

  /// The ink for letters of this colour. A middle grey is muted. Other greys, and a dark slate, are nil: the page's
  /// own.
  var ink: TextStyle.Ink? {
    let least = channels.max() ?? 0 < 100 ? Self.leastDarkInkChroma : Self.leastInkChroma
    return chroma >= least ? .color(hex) : (100...185).contains(channels[1]) ? .muted : nil
  }

  func isLike(_ other: CSSColor) -> Bool { zip(channels, other.channels).allSatisfy { abs($0 - $1) < 8 } }

  var highlight: UInt32? { chroma >= Self.leastHighlightChroma ? hex : nil }
}
