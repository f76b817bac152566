import Content
import Learning
import Markup
import Platform
import UnicodeText

/// Masks as Markdown has them, under a `C:` line with a picture: `Mask 1: 12.5 30 20 5 Aorta`, in percent of the
/// picture's width and height.
package enum MaskLines {
  private static let labels: (name: String, others: String) = ("Id: ", "Others: ")
  private static let shown: String = "shown"
  /// The start of a masked card's guid, which the name on its `Id:` line completes.
  package static let guidPrefix: String = "mask-"

  /// Whether a line is meant as a mask, even if it is mistyped.
  static func isMask(_ line: String) -> Bool {
    line.trimmed.lowercased().after("mask")?.first { $0 != " " }.map { $0.isNumber || $0 == ":" } == true
  }

  static func isMaskOrSetting(_ line: String) -> Bool {
    isMask(line) || [labels.name, labels.others].contains { line.trimmed.lowercased().begins($0.lowercased().trimmed) }
  }

  /// Whether mask lines can express a card: its guid has `guidPrefix`, and its masks are all unrotated rectangles.
  package static func canHold(_ card: FlashCard) -> Bool {
    let masks = card.challenge.question.media.flatMap(\.masks)
    return card.id.description.begins(guidPrefix) && !masks.isEmpty
      && masks.allSatisfy { $0.shape == .rectangle && $0.turns == 0 }
  }

  package static func text(of sheet: MaskSheet) -> String {
    let masks = sheet.covers.map { cover in
      let numbers = [cover.box.x, cover.box.y, cover.box.width, cover.box.height].map {
        trimmed(decimal(100 * $0, places: 2))
      }
      return "Mask \(cover.number): \(numbers.joined(separator: " ")) \(cover.label.collapsed)".trimmed
    }
    let name = sheet.name.after(guidPrefix) ?? sheet.name
    return (masks + (sheet.hidesOthers ? [] : [labels.others + shown]) + (name.isEmpty ? [] : [labels.name + name]))
      .joined(separator: "\n")
  }

  package static func sheet(in text: String) throws -> MaskSheet {
    var sheet = MaskSheet()
    for line in text.lines.map(\.trimmed) where !line.isEmpty {
      if let name = line.after(labels.name) {
        sheet.name = name.trimmed
      } else if let others = line.after(labels.others)?.trimmed {
        guard [shown, "hidden"].contains(others) else { throw CardFault("'Others:' can only be shown or hidden") }
        sheet.hidesOthers = others != shown
      } else {
        sheet.covers.append(try cover(in: line))
      }
    }
    guard sheet.covers.count <= InputLimits.clozesInNote else {
      throw CardFault("the picture has more than \(InputLimits.clozesInNote) masks; split it")
    }
    return sheet
  }

  static func cards(of question: CardSide, under sheet: MaskSheet) throws -> [(id: CardID, challenge: Challenge)] {
    let pictures = question.text.media.filter { $0.kind == .picture }
    guard pictures.count == 1, !pictures[0].isOnWeb else {
      throw CardFault("masks need one picture on this machine; name it on the C: line, as ![](heart.png)")
    }
    guard !sheet.numbers.isEmpty else { throw CardFault("the picture has no mask; number them from 1") }
    // Ids need a name of their own, since neither a picture's name nor a mask's position is both unique and stable.
    guard !sheet.name.isEmpty else {
      throw CardFault("these masks have no name to keep their history by; add a line such as Id: heart")
    }
    let guid = guidPrefix + sheet.name
    return sheet.numbers.map { number in
      var (front, back) = (question, pictures[0])
      front.text.mapMedia { media in
        var masked = media
        if media == pictures[0] { masked.masks = sheet.masks(of: number, isRevealed: false) }
        return masked
      }
      back.masks = sheet.masks(of: number, isRevealed: true)
      var answer = CardSide(sheet.label(of: number))
      answer.text.append(StyledText([back]))
      return (CardID(guid: guid, ordinal: number - 1), Challenge(front: front, back: answer))
    }
  }

  private static func cover(in line: String) throws -> MaskSheet.Cover {
    let (head, body) = line.after("Mask ")?.cut(at: ":") ?? ("", "")
    let words = body.words
    let numbers = words.prefix(4).compactMap { Double($0.ends("%") ? $0.dropLast() : $0[...]) }.filter {
      (0...100).contains($0)
    }
    guard let number = Int(head), (0..<500).contains(number), numbers.count == 4, numbers[2] > 0, numbers[3] > 0 else {
      throw CardFault(
        "'\(line.prefix(40))' is no mask; write its left, top, width and height in percent, as Mask 1: 10 20 30 5")
    }
    let box = MaskSheet.Box(x: numbers[0] / 100, y: numbers[1] / 100, width: numbers[2] / 100, height: numbers[3] / 100)
    return MaskSheet.Cover(number: number, box: box, label: words.dropFirst(4).joined(separator: " "))
  }

  private static func trimmed(_ number: String) -> String {
    number.ends(".00") ? String(number.dropLast(3)) : number.ends("0") ? String(number.dropLast()) : number
  }
}
