import CCSV
import UnicodeText

/// Reads one record that has quotes in it with libcsv, a line at a time so that a fault is known by its line.
enum QuotedRecord {
  private final class Sink {
    var cells: [String] = []
    var isComplete: Bool = false
  }

  /// The cells of the record that starts at `lines[start]`, and how many lines it takes.
  /// Nil if a quoted cell is never closed.
  static func read(_ lines: [String], at start: Int, delimiter: UInt8) -> (cells: [String], lineCount: Int)? {
    var failedOnFirstLine = false
    if let record = parse(lines[start...], delimiter: delimiter, isStrict: true, failedOnFirstLine: &failedOnFirstLine)
    {
      return record
    }
    guard failedOnFirstLine else { return nil }
    // A quote in mid-cell, as in `5" nail` or `"Hi" he said`, is only a character.
    let literal = lines[start].pieces(String(Unicode.Scalar(delimiter)))
    let lenient = parse(
      lines[start...start], delimiter: delimiter, isStrict: false, failedOnFirstLine: &failedOnFirstLine)
    return lenient.flatMap { $0.cells.count > 1 ? $0 : nil } ?? (literal, 1)
  }

  private static func parse(
    _ lines: ArraySlice<String>, delimiter: UInt8, isStrict: Bool, failedOnFirstLine: inout Bool
  )
    -> (cells: [String], lineCount: Int)?
  {
    var parser = csv_parser()
    csv_init(&parser, UInt8(isStrict ? CSV_STRICT : 0))
    defer { csv_free(&parser) }
    csv_set_delim(&parser, delimiter)
    csv_set_blk_size(&parser, 4096)
    let sink = Sink()
    var size = 0
    for (index, line) in lines.enumerated() {
      size += line.utf8.count + 1
      guard index == 0 || size <= 2 * Limits.cardBytes else { return nil }
      let taken = csv_parse(
        &parser, line + "\n", line.utf8.count + 1,
        { bytes, count, context in
          let cell = String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self)
          context.map { Unmanaged<Sink>.fromOpaque($0).takeUnretainedValue() }?.cells.append(cell)
        },
        { _, context in context.map { Unmanaged<Sink>.fromOpaque($0).takeUnretainedValue() }?.isComplete = true },
        Unmanaged.passUnretained(sink).toOpaque())
      guard taken == line.utf8.count + 1 else {
        failedOnFirstLine = index == 0
        return nil
      }
      if sink.isComplete { return (sink.cells, index + 1) }
    }
    return nil
  }
}
