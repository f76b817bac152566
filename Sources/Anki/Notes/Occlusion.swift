import Content
import Learning
import Markup
import Platform
import UnicodeText

/// The picture of an image occlusion card, with its masks for each side. In Anki a script puts these together.
struct Occlusion {
  static let shapeMark: String = "image-occlusion:"
  /// Image Occlusion Enhanced's masks for the question, the answer and its editor: the usual name of each one's field,
  /// and how the add-on ends the name of its file.
  private static let maskFields: [(name: String, ending: String)] = [
    ("Question Mask", "-Q.svg"), ("Answer Mask", "-A.svg"), ("Original Mask", "-O.svg"),
  ]

  private(set) var front: Media
  private(set) var back: Media
  /// The fields that hold the picture and the masks, which the templates must not show as they are.
  let fields: Set<Int>
  /// What the card hides, in words.
  private(set) var label: String = ""

  /// Reads one card of an occlusion note, Anki's own or Image Occlusion Enhanced's. Nil for any other note.
  init?(_ note: AnkiNote, type: NoteType, clozeNumber: Int) throws {
    let shapes = type.isCloze ? note.fields.firstIndex { $0.includes("::" + Self.shapeMark) } : nil
    guard shapes != nil || (note.fields.count > 2 && note.fields.contains { $0.includes(".svg") }) else { return nil }
    let pictures = try note.fields.enumerated().compactMap { place, field -> (place: Int, media: Media)? in
      guard place != shapes, field.includes("src") else { return nil }
      let side = try HTMLText.render(field)
      return !side.text.hasWords ? side.media.first { $0.kind == .picture }.map { (place, $0) } : nil
    }
    let masks = Self.maskFields.map { name, ending in
      pictures.first { type.fields[safe: $0.place] == name } ?? pictures.first { $0.media.name.ends(ending) }
    }
    let picture = pictures.first { picture in !masks.contains { $0?.place == picture.place } }
    guard shapes != nil || (masks[0] != nil && picture != nil) else { return nil }
    guard let picture else { throw CardFault("its image occlusion has no picture; check it in Anki") }
    (front, back) = (picture.media, picture.media)
    fields = Set([picture.place] + ([shapes] + masks.map { $0?.place }).compactMap { $0 })
    guard let shapes else {
      (front.maskFile, back.maskFile) = (masks[0]?.media.name, masks[1]?.media.name)
      return
    }
    for (numbers, text) in try Cloze(note.fields[shapes]).deletions {
      guard let (mask, staysOn) = Self.mask(try HTMLText.render(text).text.plain) else { continue }
      add(mask, isAsked: numbers.contains(clozeNumber), staysOn: staysOn || numbers == [0])
    }
    label = MaskSheet.joining(
      OcclusionNote.labels(in: note.fields[safe: OcclusionNote.commentsPlace] ?? "")[clozeNumber] ?? [])
    guard front.masks.contains(where: { $0.state == .asked }) else {
      throw CardFault("its image occlusion hides nothing; check it in Anki")
    }
  }

  private mutating func add(_ mask: Mask, isAsked: Bool, staysOn: Bool) {
    guard isAsked || staysOn || mask.shape == .label else { return }
    var (asked, revealed) = (mask, mask)
    if isAsked { (asked.state, revealed.state) = (.asked, .revealed) }
    front.masks.append(asked)
    back.masks.append(revealed)
  }

  /// Parses a shape such as `image-occlusion:rect:left=.1:top=.2:width=.3:height=.25:oi=1`.
  static func mask(_ text: String) -> (mask: Mask, staysOn: Bool)? {
    guard let parts = text.after(shapeMark).map(unescapedParts), let kind = parts.first else { return nil }
    let values = Dictionary(parts.compactMap { $0.cut(at: "=") }) { first, _ in first }
    func number(_ text: String?) -> Double { text.flatMap { Double($0) }.flatMap { abs($0) < 1e6 ? $0 : nil } ?? 0 }
    let corner = Mask.Point(x: number(values["left"]), y: number(values["top"]))
    func box(_ shape: Mask.Shape, width: Double, height: Double) -> Mask {
      Mask(shape, state: .covering, points: [corner, Mask.Point(x: corner.x + width, y: corner.y + height)])
    }
    var mask = Mask(.label, state: .covering, points: [corner])
    switch kind {
    case "rect": mask = box(.rectangle, width: number(values["width"]), height: number(values["height"]))
    case "ellipse": mask = box(.ellipse, width: 2 * number(values["rx"]), height: 2 * number(values["ry"]))
    case "text": mask.label = values["text"] ?? ""
    case "polygon":
      let points = (values["points"]?.words ?? []).compactMap { $0.cut(at: ",") }.map { (number($0), number($1)) }
      guard let left = points.map(\.0).min(), let top = points.map(\.1).min() else { return nil }
      mask.shape = .polygon
      mask.points = points.map { Mask.Point(x: $0 - left + corner.x, y: $1 - top + corner.y) }
    default: return nil
    }
    mask.turns = number(values["angle"]) / 10000
    mask.fill = values["fill"]?.after("#").flatMap { $0.count == 6 ? UInt32($0, radix: 16) : nil }
    return (mask, values["oi"] == "1")
  }

  /// Splits a text at each colon that no backslash escapes, and removes the escapes.
  private static func unescapedParts(_ text: String) -> [String] {
    var parts = [""]
    var isEscaped = false
    for scalar in text.unicodeScalars {
      if exchange(&isEscaped, with: false) || (scalar != "\\" && scalar != ":") {
        parts[parts.count - 1].unicodeScalars.append(scalar)
      } else if scalar == ":" {
        parts.append("")
      } else {
        isEscaped = true
      }
    }
    return parts
  }
}
