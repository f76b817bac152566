import Platform
import UnicodeText

/// What is said in SubRip, WebVTT or SubStation subtitles, without speakers' names, noises or styles.
enum Subtitles {
  private static let entities: [(String, String)] = [
    ("&nbsp;", " "), ("&lrm;", ""), ("&rlm;", ""), ("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&quot;", "\""),
    ("&amp;", "&"),
  ]
  /// The most cues that one sentence may run over.
  private static let mostCues: Int = 4

  static func recognizes(_ text: String) -> Bool {
    let opening = text.slice(0..<min(text.utf8.count, 4000)).lines.map(\.trimmed)
    return opening.first?.begins("WEBVTT") == true || opening.contains("[Script Info]") || opening.contains("[Events]")
      || opening.prefix(10).contains(where: isTiming)
  }

  static func sentences(in text: String) -> [String] {
    let lines = text.lines.map(\.trimmed)
    var last: [String] = []
    let cues = (lines.contains("[Events]") ? subStationCues(in: lines) : timedCues(lines)).compactMap {
      cue -> [String]? in
      let spoken = cue.map(spoken).filter { $0.script != nil }
      // Automatic captions roll, so each line comes twice. Styled ones repeat a line for each layer.
      defer { if !spoken.isEmpty { last = spoken } }
      let new = spoken.filter { !last.contains($0) }
      return new.isEmpty ? nil : new
    }
    // Where few cues end in a stop, as in Japanese, each is a sentence.
    let isPunctuated = cues.count { Sentences.endsSentence($0[$0.count - 1]) } * 2 > cues.count
    var (paragraphs, open, count): ([String], [String], Int) = ([], [], 0)
    func close() {
      paragraphs.append(open.first?.hasKana == true ? open.joined(separator: " ") : Sentences.joining(open))
      (open, count) = ([], 0)
    }
    for cue in cues {
      let goesOn =
        isPunctuated && count < mostCues && cue[0].first?.isLowercase == true
        || open.last?.ends(",") == true && count < mostCues
      if !goesOn { close() }
      for line in cue {
        let turn = ["-", "–", "—", "－", ">>"].lazy.compactMap(line.after).first
        if turn != nil { close() }
        open.append((turn ?? line).trimmed)
      }
      count += 1
    }
    close()
    return paragraphs.flatMap(Sentences.split)
  }

  private static func isTiming(_ line: String) -> Bool {
    line.includes("-->") && line.first?.isNumber == true && line.includes(":")
  }

  /// Returns the lines of each SubRip or WebVTT cue. A cue runs to a blank line, or to the number of the next.
  private static func timedCues(_ lines: [String]) -> [[String]] {
    lines.indices.filter { isTiming(lines[$0]) }.map { start in
      let own = lines[(start + 1)...].prefix(20).prefix { !isTiming($0) }
      return Array(own.drop(while: \.isEmpty).prefix { !$0.isEmpty }.filter { Int($0) == nil })
    }
  }

  /// Returns the lines of each SubStation dialogue, in order of time, without drawings and karaoke. The text is the
  /// last of a line's fields, and may have commas.
  private static func subStationCues(in lines: [String]) -> [[String]] {
    let events = lines.drop { $0 != "[Events]" }
    let count = events.lazy.compactMap { $0.after("Format:") }.first?.pieces(",").count ?? 10
    let fields = events.compactMap { $0.after("Dialogue:")?.pieces(",") }.filter { $0.count >= max(2, count) }
    let timed = fields.enumerated().sorted { ($0.element[1], $0.offset) < ($1.element[1], $1.offset) }
    return timed.map { $1[(count - 1)...].joined(separator: ",") }.filter {
      !$0.includes("\\p1") && !$0.includes("{\\k")
    }
    .map { $0.substituting("\\h", " ").substituting("\\n", " ").pieces("\\N") }
  }

  private static func spoken(_ line: String) -> String {
    var text = line.removingEnclosed("<rt>", "</rt>") { _ in true }.removingEnclosed("{", "}") { _ in true }
    text = text.removingEnclosed("<", ">") { $0.first?.isWhitespace == false }
    if !text.isASCII {
      text = [("｡", "。"), ("､", "、"), ("｢", "「"), ("｣", "」")].reduce(text) { $0.substituting($1.0, $1.1) }
    }
    if text.includes("&") { text = entities.reduce(text) { $0.substituting($1.0, $1.1) } }
    // In Japanese, round brackets hold furigana, a speaker or a noise. Elsewhere they do if they stand first.
    let isJapanese = text.unicodeScalars.contains { $0.script?.isJapanese == true }
    text = text.removingEnclosed("[", "]") { _ in true }.removingEnclosed("(", ")") { [text] in
      isJapanese || text.offset(of: "(" + $0) ?? 9 < 3
    }
    text =
      text.removingEnclosed("（", "）") { _ in true }.keeping { !"♪♬♫➡→⸺≪≫《》〈〉＜＞".unicodeScalars.contains($0) }.trimmed
    guard let (speaker, said) = text.cut(at: ": "), speaker.count < 20, speaker.contains(where: \.isUppercase),
      !speaker.contains(where: \.isLowercase)
    else { return text }
    return (speaker.begins("-") ? "- " : "") + said
  }
}
