import History
import Platform

/// Finds the layout of the file that another was renamed from, or is a copy of.
struct LayoutFinder {
  /// The most files that are compared for one shared line. A commoner line tells nothing.
  private static let mostHolders: Int = 50

  private let records: [(record: LayoutRecord, sketch: Sketch)]
  private var holders: [Int: [Int]] = [:]

  init(_ all: [LayoutRecord]) {
    records = all.map { ($0, Sketch(stored: $0.sketch)) }
    for (place, entry) in records.enumerated() {
      for digest in entry.sketch.digests { holders[digest, default: []].append(place) }
    }
  }

  var isEmpty: Bool { records.isEmpty }

  /// Returns the layout record of a file like this one: a file that has gone and is mostly in this one, or else one
  /// with the same sketch and size.
  func record(like sketch: Sketch, ofFile path: String, optionsKey: String?) -> LayoutRecord? {
    let places = Set(sketch.digests.flatMap { holders[$0, default: []].prefix(Self.mostHolders) }).sorted()
    let alike = places.map { (record: records[$0].record, share: records[$0].sketch.share(in: sketch)) }.filter {
      $0.share >= 0.5 && $0.record.optionsKey == optionsKey ?? $0.record.optionsKey
    }
    let renamed = alike.filter { !Files.exists($0.record.path) }.max { $0.share < $1.share }
    return
      (renamed ?? alike.first { $0.share == 1 && Files.status(of: $0.record.path).size == Files.status(of: path).size })?
      .record
  }
}
