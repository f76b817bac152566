// Judges real handwriting, and mistakes that are made from it. `Tests/Benchmarks/writing.py` gives it the samples.
//
// usage: handwriting STROKES ROWS, with a sample on each line: its set, its character, and each stroke as x,y,x,y…

import Gestures
import Platform
import Strokes
import TestSupport

struct Sample {
  let letter: Letter
  let strokes: [Stroke]
}

struct Share {
  var (hits, all): (Int, Int) = (0, 0)

  mutating func count(_ isHit: Bool) { (hits, all) = (hits + (isHit ? 1 : 0), all + 1) }
}

let book: StrokeBook = try StrokeBook(path: CommandLine.arguments[1])
let rows: Double = Double(CommandLine.arguments[2]) ?? 20

func inCells(_ numbers: [Double]) -> Stroke {
  let points = stride(from: 0, to: numbers.count, by: 2).map { Point(x: numbers[$0], y: numbers[$0 + 1]) }
  return Stroke(points).reported(rows: Int(rows))
}

func passes(_ strokes: [Stroke], as letter: Letter) -> Bool {
  var judge = StrokeJudge(letter)
  let isAccepted = strokes.allSatisfy { stroke in
    defer { judge.take(stroke) }
    return judge.ruling(on: stroke, grain: 1 / rows) == .accepted
  }
  return isAccepted && judge.likelier(among: book.lookAlikes(of: letter), grain: 1 / rows) == nil
}

/// A stroke that is refused is taken all the same, so that each of a sample's strokes is judged once.
func measure(_ samples: [Sample]) -> [String: Share] {
  var shares: [String: Share] = [:]
  func count(_ name: String, _ isHit: Bool) { shares[name, default: Share()].count(isHit) }
  let letters = Dictionary(samples.map { ($0.letter.character, $0.letter) }) { first, _ in first }.values
  for sample in samples {
    var judge = StrokeJudge(sample.letter)
    for (place, stroke) in sample.strokes.enumerated() {
      func ruling(_ stroke: Stroke) -> StrokeJudge.Ruling { judge.ruling(on: stroke, grain: 1 / rows) }
      count("strokes accepted", ruling(stroke) == .accepted)
      count("reversals caught", ruling(stroke.reversed) != .accepted)
      count("reversals called backwards", ruling(stroke.reversed) == .backwards)
      let middle = (stroke.start + stroke.end) * 0.5
      let turned = stroke.map { middle + Point(x: middle.y - $0.y, y: $0.x - middle.x) }
      count("quarter turns caught", ruling(turned) != .accepted)
      if let next = sample.strokes[safe: place + 1] {
        count("swaps caught", ruling(next) != .accepted)
        count("swaps called out of order", ruling(next) == .outOfOrder)
      }
      if place > 0 { count("repeats caught", ruling(sample.strokes[place - 1]) != .accepted) }
      judge.take(stroke)
    }
    let likelier = judge.likelier(among: book.lookAlikes(of: sample.letter), grain: 1 / rows)
    count("characters taken for a look-alike", likelier != nil)
    count("characters without a slip", passes(sample.strokes, as: sample.letter))
    for other in letters where other != sample.letter && other.strokes.count == sample.strokes.count {
      count("other characters caught", !passes(sample.strokes, as: other))
    }
  }
  return shares
}

/// As a pad has it done, with the look at look-alikes after the last stroke. Each time is the middle one of three.
func slowestMilliseconds(_ samples: [Sample]) -> Double {
  var slowest = Duration.zero
  for sample in samples {
    guard var attempt = Attempt(String(sample.letter.character), from: book) else { continue }
    for stroke in sample.strokes {
      var copies = [attempt, attempt, attempt]
      let times = copies.indices.map { index in
        ContinuousClock().measure { _ = copies[index].write(stroke, grain: 1 / rows) }
      }
      (slowest, attempt) = (max(slowest, times.sorted()[1]), copies[0])
    }
  }
  return slowest / .milliseconds(1)
}

var sets: [String: [Sample]] = [:]
while let words = readLine()?.split(separator: " ") {
  guard let letter = words[1].first.flatMap(book.letter) else { continue }
  let strokes = words.dropFirst(2).map { inCells($0.split(separator: ",").compactMap { Double($0) }) }
  sets[String(words[0]), default: []].append(Sample(letter: letter, strokes: strokes))
}
for (name, all) in sets.sorted(by: { $0.key < $1.key }) {
  let samples = all.filter { $0.strokes.count == $0.letter.strokes.count }
  print(name, "samples", samples.count, "", separator: "\t")
  print(name, "left out for their number of strokes", all.count - samples.count, "", separator: "\t")
  for (measure, share) in measure(samples).sorted(by: { $0.key < $1.key }) {
    print(name, measure, 100 * Double(share.hits) / Double(share.all), "%", separator: "\t")
  }
  print(name, "slowest ruling", slowestMilliseconds(samples), "ms", separator: "\t")
}
