import Content
import Platform
import UnicodeText

/// The masks of one picture. Masks that share a number are one card.
package struct MaskSheet: Equatable, Sendable {
  /// A rectangle, measured in fractions of the picture's width and height.
  package struct Box: Equatable, Sendable {
    package var x: Double
    package var y: Double
    package var width: Double
    package var height: Double

    package init(x: Double, y: Double, width: Double, height: Double) {
      (self.x, self.y, self.width, self.height) = (x, y, width, height)
    }

    package init(round points: [Mask.Point]) {
      let (xs, ys) = (points.map(\.x), points.map(\.y))
      (x, y) = (xs.min() ?? 0, ys.min() ?? 0)
      (width, height) = ((xs.max() ?? 0) - x, (ys.max() ?? 0) - y)
    }

    package var corners: [Mask.Point] { [Mask.Point(x: x, y: y), Mask.Point(x: x + width, y: y + height)] }

    package var center: Mask.Point { Mask.Point(x: x + width / 2, y: y + height / 2) }

    package func overlaps(_ other: Box) -> Bool {
      x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height
    }

    /// Returns the box moved, no further than the picture's edge.
    package func moved(x across: Double, y down: Double) -> Box {
      Box(
        x: (x + across).clamped(to: 0...max(0, 1 - width)), y: (y + down).clamped(to: 0...max(0, 1 - height)),
        width: width, height: height)
    }

    /// Returns the box resized, with its top left corner fixed.
    package func grown(x across: Double, y down: Double) -> Box {
      let least = 0.005
      return Box(
        x: x, y: y, width: (width + across).clamped(to: least...max(least, 1 - x)),
        height: (height + down).clamped(to: least...max(least, 1 - y)))
    }
  }

  package struct Cover: Equatable, Sendable {
    /// The number of the mask's card, from 1. An Anki shape with 0 is on every card, and is never asked.
    package var number: Int
    package private(set) var mask: Mask
    /// What the mask hides, in words.
    package var label: String
    /// The shape as Anki wrote it; nil once it has been moved or resized.
    package private(set) var source: String?

    package init(number: Int, mask: Mask, label: String = "", source: String? = nil) {
      (self.number, self.mask, self.label, self.source) = (number, mask, label, source)
    }

    package init(number: Int, box: Box, label: String = "") {
      self.init(number: number, mask: Mask(.rectangle, state: .covering, points: box.corners), label: label)
    }

    package var box: Box {
      get { Box(round: mask.points) }
      set {
        guard case let old = box, newValue != old else { return }
        mask.points = mask.points.map {
          Mask.Point(
            x: newValue.x + ($0.x - old.x) * newValue.width / max(old.width, 1e-9),
            y: newValue.y + ($0.y - old.y) * newValue.height / max(old.height, 1e-9))
        }
        source = nil
      }
    }
  }

  /// The name that the cards' ids are made from, in Markdown.
  package var name: String = ""
  package var covers: [Cover] = []
  /// Whether a card covers the other labels too.
  package var hidesOthers: Bool = true
  /// Numbers up to this are not given out, since a card that had one may have a history.
  package var lastNumber: Int = 0

  package init() {}

  /// The numbers of the sheet's cards, in order.
  package var numbers: [Int] { Set(covers.map(\.number)).filter { $0 > 0 }.sorted() }

  package func label(of number: Int) -> String { Self.joining(covers.filter { $0.number == number }.map(\.label)) }

  /// Joins the labels of a group of masks into the answer of their card.
  package static func joining(_ labels: [String]) -> String {
    labels.compactMap(\.nonEmpty).uniqued().joined(separator: ", ")
  }

  /// Returns the masks that one card draws over the picture. On the back, no other mask covers the middle of the
  /// answer.
  package func masks(of number: Int, isRevealed: Bool) -> [Mask] {
    let middles = covers.filter { isRevealed && $0.number == number }.map(\.box).map {
      Box(x: $0.x + $0.width / 2, y: $0.y + $0.height / 2, width: 0, height: 0)
    }
    return covers.filter {
      $0.number == number || (($0.number == 0 || hidesOthers) && !middles.contains(where: $0.box.overlaps))
    }.map { cover in
      var mask = cover.mask
      mask.state = cover.number != number ? .covering : isRevealed ? .revealed : .asked
      return mask
    }
  }

  /// Adds a mask as a card of its own.
  package mutating func add(_ box: Box, label: String = "") {
    covers.append(Cover(number: takeNumber(), box: box, label: label))
  }

  package mutating func remove(at place: Int) { lastNumber = max(lastNumber, covers.remove(at: place).number) }

  /// Merges the groups of two masks into one card, which keeps the lower number.
  package mutating func group(_ first: Int, with second: Int) {
    let joined = [covers[first].number, covers[second].number].sorted()
    guard joined[0] > 0 else { return }
    lastNumber = max(lastNumber, joined[1])
    for place in covers.indices where covers[place].number == joined[1] { covers[place].number = joined[0] }
  }

  package func isGrouped(_ place: Int) -> Bool { covers.count { $0.number == covers[place].number } > 1 }

  /// Takes a mask out of its group. The group's first mask keeps the card, and so its history.
  package mutating func ungroup(_ place: Int) {
    let group = covers.indices.filter { covers[$0].number == covers[place].number }
    guard group.count > 1, case let number = takeNumber() else { return }
    for parted in place == group[0] ? Array(group.dropFirst()) : [place] { covers[parted].number = number }
  }

  private mutating func takeNumber() -> Int {
    lastNumber = max(lastNumber, numbers.last ?? 0) + 1
    return lastNumber
  }
}

extension MaskSheet {
  /// Rebuilds a sheet from some cards of one note. A mask that none of them asks is kept, with the number 0.
  package init(cards: [FlashCard]) {
    self.init()
    name = cards.first?.id.guid.guid ?? ""
    func plain(_ mask: Mask) -> Mask {
      var plain = mask
      plain.state = .covering
      return plain
    }
    let all = cards.map { ($0, $0.challenge.question.media.flatMap(\.masks)) }
    covers = all.flatMap { card, masks in
      masks.filter { $0.state == .asked }.enumerated().map {
        Cover(
          number: card.id.guid.ordinal + 1, mask: plain($1), label: $0 == 0 ? card.challenge.answer.plain.collapsed : ""
        )
      }
    }
    let (asked, others) = (Set(covers.map(\.mask)), all.flatMap(\.1).filter { $0.state == .covering })
    hidesOthers = cards.count == 1 || others.contains(where: asked.contains)
    covers += others.uniqued().filter { !asked.contains($0) }.map { Cover(number: 0, mask: $0) }
  }
}
