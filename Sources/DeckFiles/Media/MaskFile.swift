import Content
import Learning
import Markup
import Platform
import UnicodeText

/// The masks in one of Image Occlusion Enhanced's SVG files, each as a polygon.
struct MaskFile {
  /// The matrix of an SVG `transform`.
  private struct Transform {
    var numbers: [Double] = [1, 0, 0, 1, 0, 0]

    func applied(to point: Mask.Point) -> Mask.Point {
      Mask.Point(
        x: numbers[0] * point.x + numbers[2] * point.y + numbers[4],
        y: numbers[1] * point.x + numbers[3] * point.y + numbers[5])
    }

    /// Returns the transform that applies the matrix `inner` first, and then this one.
    func around(_ inner: [Double]) -> Transform {
      let origin = applied(to: Mask.Point(x: 0, y: 0))
      let columns = stride(from: 0, to: 6, by: 2).map { applied(to: Mask.Point(x: inner[$0], y: inner[$0 + 1])) }
      return Transform(
        numbers: columns.prefix(2).flatMap { [$0.x - origin.x, $0.y - origin.y] } + [columns[2].x, columns[2].y])
    }

    func around(_ text: String) -> Transform {
      text.pieces(")").compactMap { $0.cut(at: "(") }.reduce(self) { outer, step in
        let values = MaskFile.numbers(in: step.after)
        guard let first = values.first else { return outer }
        switch step.before.keeping(where: \.properties.isAlphabetic) {
        case "matrix" where values.count == 6: return outer.around(values)
        case "translate": return outer.around([1, 0, 0, 1, first, values[safe: 1] ?? 0])
        case "scale": return outer.around([first, 0, 0, values[safe: 1] ?? first, 0, 0])
        case "rotate":
          let (angle, x, y) = (first * .pi / 180, values[safe: 1] ?? 0, values[safe: 2] ?? 0)
          return outer.around([cos(angle), sin(angle), -sin(angle), cos(angle), x, y]).around([1, 0, 0, 1, -x, -y])
        default: return outer
        }
      }
    }
  }

  private static let largestBytes: Int = 4 << 20
  /// How many numbers each command of a path takes.
  private static let pathCommands: [Character: Int] = [
    "m": 2, "l": 2, "t": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "a": 7,
  ]

  private var masks: [Mask] = []
  /// What each open element passes on to those in it.
  private var open: [(transform: Transform, isAsked: Bool, name: String)] = []
  private var hasSize: Bool = false

  /// Returns the masks in an SVG file, or nil if it cannot be read.
  static func masks(at path: String) -> [Mask]? {
    (try? Files.bytes(of: path, atMost: largestBytes)).flatMap(masks(in:))
  }

  static func masks(in bytes: [UInt8]) -> [Mask]? {
    var file = MaskFile()
    guard (try? XML.parse(bytes, file: "") { file.handle($0) }) != nil else { return nil }
    return file.hasSize ? file.masks : nil
  }

  private mutating func handle(_ event: XML.Event) {
    switch event {
    case .start(let name, let attributes): start(name, attributes)
    case .end: _ = open.popLast()
    case .text(let text): if open.last?.name == "text", !masks.isEmpty { masks[masks.count - 1].label += text }
    }
  }

  private mutating func start(_ name: String, _ attributes: [String: String]) {
    func number(_ key: String) -> Double { Self.numbers(in: attributes[key] ?? "").first ?? 0 }
    var outer = open.last?.transform ?? Transform()
    if open.isEmpty {
      let view = Self.numbers(in: attributes["viewBox"] ?? "")
      let (width, height) = view.count == 4 ? (view[2], view[3]) : (number("width"), number("height"))
      hasSize = width > 0 && height > 0
      outer = Transform(numbers: [1 / width, 0, 0, 1 / height, 0, 0])
    }
    let transform = outer.around(attributes["transform"] ?? "")
    let isAsked = open.last?.isAsked == true || attributes["class"]?.words.contains("qshape") == true
    open.append((transform, isAsked, name))
    let styled = attributes["style"]?.pieces(";").lazy.compactMap { $0.trimmed.after("fill:")?.trimmed }.first
    let fill = styled ?? attributes["fill"] ?? ""
    guard fill != "none", let corners = Self.corners(of: name, attributes, number: number),
      name == "text" || Set(corners).count > 2
    else { return }
    var mask = Mask(
      name == "text" ? .label : .polygon, state: isAsked ? .asked : .covering, points: corners.map(transform.applied))
    mask.fill = Self.color(fill)
    masks.append(mask)
  }

  /// Parses a colour written as `#rrggbb` or `rgb(r, g, b)`.
  private static func color(_ text: String) -> UInt32? {
    if let hex = text.after("#") { return hex.count == 6 ? UInt32(hex, radix: 16) : nil }
    let channels = numbers(in: text.after("rgb(")?.substituting(")", "") ?? "")
    return channels.count == 3 ? channels.reduce(0) { $0 << 8 | UInt32($1.clamped(to: 0...255)) } : nil
  }

  private static func corners(of name: String, _ attributes: [String: String], number: (String) -> Double) -> [Mask
    .Point]?
  {
    func box(_ shape: Mask.Shape, x: Double, y: Double, width: Double, height: Double) -> [Mask.Point] {
      let points = [Mask.Point(x: x, y: y), Mask.Point(x: x + width, y: y + height)]
      return Mask(shape, state: .covering, points: points).outline(width: 1, height: 1)
    }
    switch name {
    case "rect":
      return box(.rectangle, x: number("x"), y: number("y"), width: number("width"), height: number("height"))
    case "ellipse", "circle":
      let (across, down) = name == "circle" ? (number("r"), number("r")) : (number("rx"), number("ry"))
      return box(.ellipse, x: number("cx") - across, y: number("cy") - down, width: 2 * across, height: 2 * down)
    case "polygon", "polyline":
      let values = numbers(in: attributes["points"] ?? "")
      return stride(from: 1, to: values.count, by: 2).map { Mask.Point(x: values[$0 - 1], y: values[$0]) }
    case "path": return corners(ofPath: attributes["d"] ?? "")
    case "text": return [Mask.Point(x: number("x"), y: number("y"))]
    default: return nil
    }
  }

  /// Returns the corners of an SVG path. A curve lies within its control points, so those count as corners too.
  private static func corners(ofPath path: String) -> [Mask.Point] {
    var corners: [Mask.Point] = []
    var rest = path[...]
    while let command = rest.popFirst() {
      let arguments = rest.prefix { !$0.isLetter || $0 == "e" }
      rest = rest[arguments.endIndex...]
      guard let kind = command.lowercased().first, let count = pathCommands[kind] else { continue }
      let values = numbers(in: String(arguments))
      for end in stride(from: count, through: values.count, by: count) {
        let last = corners.last ?? Mask.Point(x: 0, y: 0)
        let origin = command.isLowercase ? last : Mask.Point(x: 0, y: 0)
        switch kind {
        case "h": corners.append(Mask.Point(x: origin.x + values[end - 1], y: last.y))
        case "v": corners.append(Mask.Point(x: last.x, y: origin.y + values[end - 1]))
        default:
          corners += stride(from: kind == "a" ? end - 2 : end - count, to: end, by: 2).map {
            Mask.Point(x: origin.x + values[$0], y: origin.y + values[$0 + 1])
          }
        }
      }
    }
    return corners
  }

  private static func numbers(in text: String) -> [Double] {
    let spaced = text.substituting(",", " ").substituting("px", "").substituting("-", " -").substituting("e -", "e-")
    return spaced.words.compactMap { Double($0) }.filter(\.isFinite)
  }
}
