import Content
import Learning
import Platform
import UnicodeText

/// Standard input, kept in a private file for as long as this lives, so that it is read as any other file is.
final class StandardInput {
  static let operand: String = "-"
  /// What messages call it, and its cards' deck.
  static let name: String = "standard input"

  let folder: String
  var path: String { "\(folder)/\(Self.name)" }

  init(keptIn scratch: String) throws {
    var bytes: [UInt8] = []
    while let more = Descriptor.input.take() {
      if more.isEmpty { Descriptor.wait(for: [.input], seconds: nil) }
      bytes += more
      guard bytes.count <= InputLimits.fileBytes else {
        throw Failure("is over \(byteSize(InputLimits.fileBytes)); split it", file: Self.name)
      }
    }
    folder = Path.resolved(try Files.makeTemporaryFolder(in: scratch))
    try Files.write(bytes, to: path)
  }

  deinit { Files.remove(folder) }
}
