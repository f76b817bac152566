import Content
import Learning
import Markup
import Platform
import Synchronization
import UnicodeText

/// The notes and blocks that a card shows from elsewhere in its vault or graph.
final class Embeds {
  /// By root, the page that has each of Logseq's ids, and when that was looked up.
  private static let pages: Mutex<[String: (byID: [String: String], made: Double)]> = Mutex([:])

  /// The other files that have been read.
  private(set) var files: [String] = []
  private let text: DeckText
  private var read: [String: [String]] = [:]
  /// The notes read so far, by name, with the line index of each heading and of each block's id.
  private var notes: [String: (lines: [MarkdownDocument.Line], places: [String: Int])] = [:]
  /// The Logseq blocks read so far, by file, with the index of each block that has an id.
  private var outlines: [String: (blocks: [LogseqBlock], places: [String: Int])] = [:]
  private lazy var reach: Reach = text.reading.reach ?? Reach(ofDeckAt: text.path, userFolder: "/")

  init(of text: DeckText) { self.text = text }

  /// Returns a side with Obsidian's `![[Note]]`, `![[Note#Heading]]` and `![[Note#^block]]` replaced by what they show.
  func shown(in side: String) -> String {
    guard side.includes("![[") else { return side }
    return MarkdownSpans.split(side).map { span in
      guard span.kind == .prose else { return span.text }
      return span.text.replacingEnclosed(from: "![[", to: "]]") { _, link in
        let parts = link.pieces("|")[0].pieces("#").map(\.trimmed)
        guard !Media.hasKnownSuffix(parts[0]), let (lines, places) = note(named: parts[0]) else { return nil }
        guard let name = parts.dropFirst().last else { return lines.text.trimmed }
        return places[name.begins("^") ? name : Self.loosely(name)].map {
          name.begins("^") ? Self.block(lines[...$0], id: name) : Self.section(lines[$0...])
        }
      }
    }.joined()
  }

  /// A block of a Logseq graph, and those inside it.
  func blocks(withID id: String) -> ArraySlice<LogseqBlock>? {
    guard let path = outline(at: text.path).places[id] == nil ? page(withID: id) : text.path,
      case (let blocks, let places) = outline(at: path), let first = places[id]
    else { return nil }
    return blocks[first..<blocks[(first + 1)...].prefix { $0.depth > blocks[first].depth }.endIndex]
  }

  /// Returns the lines of the note with this name. An empty name means the note that is being read.
  func lines(ofNote name: String) -> [String]? {
    guard !name.isEmpty else { return try? text.lines }
    let (file, folder) = (name.ends(".md") ? name : name + ".md", Path.folder(of: text.path))
    let near = ["\(folder)/\(file)"] + gatheredFolders.map { "\($0)/\(Path.name(of: file))" }
    let path =
      near.first { Files.status(of: $0).isRegular }
      ?? reach.searchedRoot.flatMap { Vault.file(named: [file], from: folder, root: $0) }
    return path.flatMap(lines(at:))
  }

  /// Where an import keeps the notes that lay outside its deck.
  private var gatheredFolders: [String] {
    Vault.foldersUpward(of: Path.folder(of: text.path)).map { "\($0)/\(MediaFiles.gatheredFolder)" }.filter(reach.holds)
  }

  private func note(named name: String) -> (lines: [MarkdownDocument.Line], places: [String: Int])? {
    guard notes[name] == nil, let source = lines(ofNote: name), let lines = try? MarkdownDocument(source).lines else {
      return notes[name]
    }
    let places = lines.indices.compactMap { place in
      (lines[place].heading.map { Self.loosely($0.title) }
        ?? lines[place].text.words.last.flatMap { $0.begins("^") ? $0 : nil }).map { ($0, place) }
    }
    notes[name] = (lines, Dictionary(places) { first, _ in first })
    return notes[name]
  }

  private func lines(at path: String) -> [String]? {
    if let known = read[path] { return known }
    guard reach.holds(path), Files.status(of: path).size <= InputLimits.styleBytes,
      let text = Files.text(of: path)?.text
    else { return nil }
    files.append(path)
    read[path] = DeckFile.normalized(text).pieces("\n")
    return read[path]
  }

  private func outline(at path: String) -> (blocks: [LogseqBlock], places: [String: Int]) {
    if let known = outlines[path] { return known }
    let blocks = LogseqBlock.all(inSource: (path == text.path ? try? text.lines : lines(at: path)) ?? [])
    let places = Dictionary(blocks.indices.compactMap { place in blocks[place].properties["id"].map { ($0, place) } }) {
      first, _ in first
    }
    outlines[path] = (blocks, places)
    return (blocks, places)
  }

  private func page(withID id: String) -> String? {
    guard let root = reach.searchedRoot else { return nil }
    return Self.pages.withLock { pages in
      if let known = pages[root],
        known.byID[id] != nil || SystemClock.uptime - known.made < Vault.secondsBetweenListings
      {
        return known.byID[id]
      }
      let ids = ([root] + gatheredFolders).flatMap(DeckFolder.files).filter {
        DeckFile.isMarkdown($0) && !DeckFolder.isCopy($0)
      }.flatMap {
        path in
        (Files.text(of: path)?.text.pieces("id:: ") ?? []).dropFirst().map { (String($0.prefix(36)), path) }
      }
      pages[root] = (Dictionary(ids) { first, _ in first }, SystemClock.uptime)
      return pages[root]?.byID[id]
    }
  }

  private static func loosely(_ title: String) -> String { title.caseFolded.filter { $0.isLetter || $0.isNumber } }

  private static func section(_ lines: ArraySlice<MarkdownDocument.Line>) -> String {
    lines.dropFirst().prefix { $0.heading?.depth ?? .max > lines.first?.heading?.depth ?? 0 }.text.trimmed
  }

  /// The item or the paragraph that the lines end with. An id on a line of its own names the one before.
  private static func block(_ lines: ArraySlice<MarkdownDocument.Line>, id: String) -> String {
    let last = lines.last?.text.trimmed ?? ""
    let above = last == id ? lines.dropLast().withoutClosingRules : lines
    let text =
      TypedList.withoutBullet(last)
      ?? above[(above.lastIndex { $0.isBlank || $0.isHeading }.map { $0 + 1 } ?? 0)...].text.trimmed
    return String(text.dropLast(text.ends(id) ? id.count : 0)).trimmed
  }
}
