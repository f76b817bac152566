import JSONCoding
import Platform
import UnicodeText

/// When each part of an imported note was changed here, so that two machines' copies of it can be merged part by part.
package struct EditTimes: Equatable, Sendable {
  package enum Part {
    case field(Int)
    case tag(String)
    case card(String)
    case deletion

    fileprivate var key: String {
      switch self {
      case .field(let place): "f\(place)"
      case .tag(let name): "t" + name.caseFolded
      case .card(let name): "c" + name
      case .deletion: "d"
      }
    }
  }

  private static let mostKept: Int = 20

  /// The times of each part's changes, in milliseconds and oldest first, by `Part.key`.
  private var times: [String: [Int]] = [:]

  init() {}

  init(packed: String?) {
    for (key, list) in packed.flatMap({ try? JSON(parsing: $0) })?.members ?? [] {
      times[key] = list.elements.compactMap(\.integer)
    }
  }

  var packed: String? {
    times.isEmpty
      ? nil : JSON.object(times.sorted { $0.key < $1.key }.map { ($0, .array($1.map(JSON.integer))) }).encoded
  }

  /// Returns the time of a part's last change, or 0 if it has never been changed in kuchi.
  package func last(_ part: Part) -> Int { times[part.key]?.last ?? 0 }

  /// Whether this copy has seen the other's last change to a part.
  package func follows(_ other: EditTimes, in part: Part) -> Bool {
    times[part.key]?.contains(other.last(part)) == true
  }

  package mutating func add(_ other: EditTimes) {
    times.merge(other.times) { Array(Set($0 + $1).sorted().suffix(Self.mostKept)) }
  }

  /// Records `time` for each part that differs between two forms of a note.
  package mutating func note(changesFrom old: StoredNote, to new: StoredNote, at time: Int) {
    var parts = new.text.fields.indices.filter { new.text.fields[$0] != old.text.fields[safe: $0] }.map(Part.field)
    parts += (new.text.tags + old.text.tags).filter { new.text.tags.contains($0) != old.text.tags.contains($0) }.map(
      Part.tag)
    parts += new.cards.filter { !old.cards.contains($0) }.map { .card($0.name.description) }
    for part in parts + (new.isDeleted == old.isDeleted ? [] : [.deletion]) {
      times[part.key] = times[part.key, default: []].suffix(Self.mostKept - 1) + [max(time, last(part) + 1)]
    }
  }
}
