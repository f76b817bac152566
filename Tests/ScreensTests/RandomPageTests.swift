import Canvas
import Content
import Gestures
import Learning
import PaintJobs
import Screens
import TestSupport
import Testing
import UnicodeText

/// Random documents at random sizes: every word and picture is there once and in order, the front gives nothing away,
/// and the answer is in sight after the reveal.
@Suite struct RandomPageTests {
  private struct Trial {
    let stage: Stage
    let front: [String]
    let back: [String]
    let answer: String
  }

  private func trial(seed: Int, graphics: Graphics?) throws -> Trial {
    var random = SeededRandom(seed: UInt64(seed))
    func number(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &random) }
    let (kind, size) = (seed % 6, (number(40...140), number(12...45)))
    let isCloze = kind >= 3
    let question = RandomDocument(
      "q", from: 0, blocks: number(1...6), gaps: isCloze ? number(1...3) : 0, seed: random.next())
    let answer = RandomDocument("a", from: 1000, blocks: number(0...5), isAnswer: !isCloze, seed: random.next())
    let remark = RandomDocument("x", from: 2000, blocks: number(0...3), seed: random.next())
    let isMarkdown = kind == 0
    let back = question.tokens + (isCloze ? [] : answer.tokens) + (isMarkdown ? [] : remark.tokens)
    func setUp(_ scratch: Scratch) throws {
      for name in back where name.begins("p") {
        try scratch.write(
          (isMarkdown ? "" : "media/") + name + ".bmp", bytes: bitmap(RandomDocument.color(ofPicture: name)))
      }
    }
    let stage: Stage
    if isMarkdown {
      let deck = "Q: \(question.markdown)A: \(answer.markdown)"
      stage = try Stage(deck, size: size, graphics: graphics, setUp: setUp)
    } else {
      let (asking, repeating) = (isCloze ? "{{cloze:Text}}" : "{{Text}}", kind % 3 == 1)
      stage = try Stage(
        note: ["Text": question.html, "Back": answer.html, "Extra": remark.html], front: asking,
        back: (repeating ? "{{FrontSide}}<hr id=answer>" : "") + (isCloze || !repeating ? "<div>\(asking)</div>" : "")
          + (isCloze ? "" : "{{Back}}") + "{{Extra}}", size: size, graphics: graphics, setUp: setUp)
    }
    let front = question.tokens.filter { !question.hidden.contains($0) }
    return Trial(stage: stage, front: front, back: back, answer: question.hidden.first ?? answer.tokens[0])
  }

  private static func tokens(in text: String) -> [String] {
    text.split { !$0.isLetter && !$0.isNumber }.map(String.init).filter {
      "qaxp".contains($0.first!) && Int($0.dropFirst()) != nil
    }
  }

  /// The words on the screen, and each picture by its colour.
  private func tokensInCells(of trial: Trial) -> [String] {
    let (stage, pictures) = (trial.stage, trial.back.filter { $0.begins("p") })
    var tokens: [String] = []
    for (row, line) in stage.lines.enumerated() {
      let grid = stage.app.grid
      let colors = grid.bounds.columns.compactMap {
        if case .rgb(let rgb) = grid[$0, row].background { rgb.hex } else { nil }
      }
      let names = pictures.filter { name in colors.contains { $0 & 0xF8F8F8 == RandomDocument.color(ofPicture: name) } }
      tokens += Self.tokens(in: line) + (names.isEmpty || tokens.last == "p" ? [] : ["p"])
    }
    return tokens
  }

  /// Scrolls from the top to the end, and joins what each screen adds to the last.
  private func readThrough(_ trial: Trial) -> [String] {
    trial.stage.press(.home)
    var (all, last) = ([String](), [String]())
    for _ in 0..<600 {
      let seen = tokensInCells(of: trial)
      let kept = (0...min(last.count, seen.count)).last { last.suffix($0) == seen.prefix($0) } ?? 0
      (all, last) = (all + seen.dropFirst(kept), seen)
      guard trial.stage.shows("↓") && trial.stage.lines.contains(where: { $0.includes("↓ more") }) else { break }
      trial.stage.app.handle(.wheel(1, []))
    }
    return all
  }

  /// Pictures that stand together are one stretch of colour.
  private func inCells(_ tokens: [String]) -> [String] {
    tokens.map { $0.begins("p") ? "p" : $0 }.reduce(into: []) { if $1 != "p" || $0.last != "p" { $0.append($1) } }
  }

  @Test(arguments: 0..<48) func inCells(seed: Int) throws {
    let trial = try trial(seed: seed, graphics: Graphics.none)
    trial.stage.paint()
    #expect(readThrough(trial) == inCells(trial.front))
    trial.stage.press(.space)
    trial.stage.wait()
    #expect(tokensInCells(of: trial).contains(trial.answer))
    #expect(readThrough(trial) == inCells(trial.back))
    let pictures = trial.stage.jobs.compactMap { if case .picture(let picture, _) = $0 { picture.path } else { nil } }
    #expect(Set(pictures.flatMap(Self.tokens).filter { $0.begins("p") }) == Set(trial.back.filter { $0.begins("p") }))
  }

  @Test(arguments: 100..<136) func inPixels(seed: Int) throws {
    let trial = try trial(seed: seed, graphics: .pixels(.init(cell: Stage.cell)))
    func shows(_ color: UInt32) -> Bool {
      trial.stage.app.imageLayer.images.last?.pose.bitmap.pixels.contains(0xFF00_0000 | color) == true
    }
    func tokens(of face: Face) -> [String] {
      face.parts.flatMap(\.blocks).flatMap { block in
        var names = block.text.media.map(\.name)[...]
        return block.text.text.pieces("\u{FFFC}").flatMap { Self.tokens(in: "\($0) \(names.popFirst() ?? "")") }
      }
    }
    trial.stage.paint()
    #expect(trial.stage.faces.map(tokens) == [trial.front, trial.back])
    #expect(!shows(RandomDocument.answerColor))
    trial.stage.press(.space)
    trial.stage.wait()
    #expect(shows(RandomDocument.answerColor))
    guard let last = trial.back.last, last.begins("p") else { return }
    trial.stage.press(.end)
    trial.stage.paint()
    #expect(shows(RandomDocument.color(ofPicture: last)))
  }
}
