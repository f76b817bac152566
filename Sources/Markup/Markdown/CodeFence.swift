import UnicodeText

/// Follows Markdown's code fences down a file.
package struct CodeFence {
  private var opener: String?

  package init() {}

  package var isOpen: Bool { opener != nil }

  /// Whether a fence's marks stand anywhere in the line.
  package static func occurs(in line: String) -> Bool { line.includes("```") || line.includes("~~~") }

  /// Reads the next line, and returns whether it opens or closes a fence.
  package mutating func isCrossed(by line: String) -> Bool {
    guard Self.occurs(in: line) else { return false }
    let text = line.trimmed
    let run = String(text.prefix { $0 == text.first })
    guard run.begins("```") || run.begins("~~~") else { return false }
    if let opener {
      guard run.begins(opener), run == text else { return false }
      self.opener = nil
    } else {
      guard !text.dropFirst(run.count).contains("`") else { return false }
      opener = run
    }
    return true
  }
}
