import Content
import JSONCoding
import Learning
import Markup
import Platform
import UnicodeText

/// Anki's own image occlusion notes, whose first field has a cloze for each shape.
package enum OcclusionNote {
  /// Anki's script draws on the canvas with this id.
  private static let canvas: String = "image-occlusion-canvas"

  /// The index of the Comments field in an occlusion type.
  package static let commentsPlace: Int = 4

  /// The type that kuchi's masks are exported as. Anki's editor knows it by `originalStockKind`, and each field by its
  /// tag.
  package static let type: NoteType = {
    let names = ["Occlusion", "Image", "Header", "Back Extra", "Comments"]
    let front = """
      {{Header}}<div hidden>{{cloze:Occlusion}}</div>
      <div id="image-occlusion-container">{{Image}}<canvas id="\(canvas)"></canvas></div>
      <script>anki.imageOcclusion.setup()</script>
      """
    let fields = names.indices.map {
      JSON(["ord": .integer($0), "tag": .integer($0), "preventDeletion": .bool($0 < 4)])
    }
    return NoteType(
      id: 1_700_000_000_003, name: "Image Occlusion (kuchi)", isCloze: true, fields: names,
      templates: [NoteType.Template(name: "Image Occlusion", question: front, answer: front + "\n{{Back Extra}}")],
      css: ".card { font-size: 20px; text-align: center }",
      original: JSON(["originalStockKind": .integer(6), "flds": .array(fields)]))
  }()

  package static func isType(_ type: NoteType) -> Bool {
    type.isCloze && type.fields.count >= 3 && type.templates.first?.question.includes(canvas) == true
  }

  /// Returns the fields of a note with these masks, in the order that `type` has them.
  package static func fields(of sheet: MaskSheet, question: StyledText, for type: NoteType) -> [String] {
    let pictures = question.media.filter { $0.kind == .picture }
    let byTag = [
      shapes(of: sheet), pictures.map(HTMLText.html(of:)).joined(),
      HTMLText.html(question.removingMedia(where: pictures.contains)), "",
      comments("", withLabelsOf: sheet),
    ]
    let tags = type.fields.indices.map(type.tag(ofField:))
    return type.fields.indices.map { place in (tags.contains(0) ? tags[place] : place).flatMap { byTag[safe: $0] } ?? ""
    }
  }

  /// Returns the Comments field with a line such as `Mask 1: Aorta` for each labelled mask, a group's in their order.
  /// Anki has no other place for a label, and its cards do not show the comments.
  package static func comments(_ field: String, withLabelsOf sheet: MaskSheet) -> String {
    let labels = sheet.covers.filter { !sheet.label(of: $0.number).isEmpty }.map {
      "Mask \($0.number): \(HTMLText.escaped($0.label))".trimmed
    }
    let others = field.pieces("<br>").filter { !$0.isEmpty && self.labels(in: $0).isEmpty }
    return (others + labels).joined(separator: "<br>")
  }

  /// Returns the masks' labels in a Comments field, by their cloze numbers.
  package static func labels(in comments: String) -> [Int: [String]] {
    guard comments.includes("Mask ") else { return [:] }
    let lines = comments.pieces("<br>").compactMap { $0.after("Mask ")?.cut(at: ":") }
    let labels = lines.compactMap { number, html in
      Int(number).map { ($0, [(try? HTMLText.render(html).text.plain.trimmed) ?? ""]) }
    }
    return Dictionary(labels, uniquingKeysWith: +)
  }

  package static func shapes(of sheet: MaskSheet) -> String {
    sheet.covers.map { cover in
      let own = (cover.source ?? text(of: cover)).substituting(":oi=1", "")
      return "{{c\(cover.number)::\(own)\(sheet.hidesOthers ? ":oi=1" : "")}}"
    }.joined(separator: "<br>")
  }

  /// Parses a field of shapes. Nil if it is another kind of field, or any shape cannot be read.
  package static func sheet(in field: String) throws -> MaskSheet? {
    guard field.includes("::" + Occlusion.shapeMark) else { return nil }
    var sheet = MaskSheet()
    sheet.hidesOthers = false
    for (numbers, text) in try Cloze(field).deletions {
      guard numbers.count == 1, let number = numbers.first,
        let (mask, staysOn) = Occlusion.mask(try HTMLText.render(text).text.plain)
      else { return nil }
      sheet.covers.append(MaskSheet.Cover(number: number, mask: mask, source: text))
      sheet.hidesOthers = sheet.hidesOthers || staysOn
    }
    return sheet
  }

  private static func text(of cover: MaskSheet.Cover) -> String {
    func number(_ value: Double) -> String { decimal(value, places: 4) }
    let (mask, box) = (cover.mask, cover.box)
    let place = "left=\(number(box.x)):top=\(number(box.y))"
    let shape =
      switch mask.shape {
      case .rectangle: "rect:\(place):width=\(number(box.width)):height=\(number(box.height))"
      case .ellipse: "ellipse:\(place):rx=\(number(box.width / 2)):ry=\(number(box.height / 2))"
      case .polygon:
        "polygon:\(place):points=" + mask.points.map { "\(number($0.x)),\(number($0.y))" }.joined(separator: " ")
      case .label:
        "text:\(place):text=\(HTMLText.escaped(mask.label.substituting("\\", "\\\\").substituting(":", "\\:"))):scale=1"
      }
    let angle = mask.turns == 0 ? "" : ":angle=\(Int((mask.turns * 10000).rounded()))"
    let fill = mask.fill.map { ":fill=#" + String($0 | 0x100_0000, radix: 16).dropFirst() } ?? ""
    return Occlusion.shapeMark + shape + angle + fill
  }
}
