import Content
import DeckFiles
import Platform
import UnicodeText

/// The picture on the desktop's clipboard. A terminal pastes only text, so another program fetches it.
struct ClipboardPicture {
  private static let types: [(mime: String, suffix: String)] = [("image/png", "png"), ("image/jpeg", "jpg")]
  private static let timeoutSeconds: Double = 3

  let home: Home

  /// Returns the path of a saved copy of the clipboard's picture, or the address of a file copied in a file manager.
  func file() throws -> String {
    var isInstalled = false
    for (mime, suffix) in Self.types + [("text/uri-list", "")] {
      guard let bytes = commands(for: mime).lazy.compactMap(Self.output).first else { continue }
      isInstalled = true
      if suffix.isEmpty, let address = String(decoding: bytes, as: UTF8.self).lines.first, address.begins("file://") {
        return address
      }
      guard !suffix.isEmpty, MediaSignature.isPicture(bytes) else { continue }
      let path = "\(home.pasted)/pasted-\(FileChange.digest(bytes).prefix(8)).\(suffix)"
      try Files.makeFolder(home.pasted)
      Files.makePrivate(home.pasted, withContents: false)
      try Files.write(bytes, to: path)
      return path
    }
    guard !isInstalled else { throw Failure("The clipboard has no picture. Copy one, or type its path.") }
    guard has("WAYLAND_DISPLAY") || has("DISPLAY") else {
      throw Failure("No desktop's clipboard is in reach here. Type the picture's path.")
    }
    throw Failure(
      "Reading the clipboard needs a program: sudo apt install \(has("WAYLAND_DISPLAY") ? "wl-clipboard" : "xclip")")
  }

  private func has(_ name: String) -> Bool { home.environment[name]?.isEmpty == false }

  private func commands(for mime: String) -> [[String]] {
    (has("WAYLAND_DISPLAY") ? [["wl-paste", "--no-newline", "--type", mime]] : [])
      + (has("DISPLAY") ? [["xclip", "-selection", "clipboard", "-t", mime, "-o"]] : [])
      + (has("SSH_CONNECTION") ? [] : [["pngpaste", "-"]])
  }

  /// Returns a command's output: nil if the program is not installed, and empty if it is too slow or gives too much.
  private static func output(of command: [String]) -> [UInt8]? {
    guard let program = Coprocess(command) else { return nil }
    var bytes: [UInt8] = []
    while bytes.count <= InputLimits.pictureBytes,
      !Descriptor.wait(for: [program.channel], seconds: timeoutSeconds).isEmpty
    {
      guard let more = program.channel.take() else { return bytes }
      bytes += more
    }
    return []
  }
}
