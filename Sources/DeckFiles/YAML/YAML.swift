import CYAML
import Platform
import UnicodeText

/// Streams a YAML text through libyaml.
enum YAML {
  struct Event {
    enum Kind: Equatable {
      case scalar(String)
      case alias(String)
      case startMap, startList, end
    }

    let kind: Kind
    var anchor: String?
    /// The line on which the event starts, counted from 1.
    let line: Int
    /// The event's range in Unicode scalars, from the start of the text.
    let characters: Range<Int>
  }

  static func parse(_ text: String, file: String, handle: (Event) throws -> Void) throws {
    let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    yaml_parser_initialize(parser)
    defer {
      yaml_parser_delete(parser)
      parser.deallocate()
    }
    try Array((text + "\n").utf8).withUnsafeBufferPointer { bytes in
      yaml_parser_set_input_string(parser, bytes.baseAddress, bytes.count)
      var raw = yaml_event_t()
      while true {
        guard yaml_parser_parse(parser, &raw) == 1 else {
          let cause = parser.pointee.problem.map { String(cString: $0) } ?? "too large"
          throw Failure("not valid YAML (\(cause)); correct it", file: file, line: parser.pointee.problem_mark.line + 1)
        }
        defer { yaml_event_delete(&raw) }
        guard raw.type != YAML_STREAM_END_EVENT else { return }
        if let event = event(raw) { try handle(event) }
      }
    }
  }

  private static func event(_ raw: yaml_event_t) -> Event? {
    let (kind, anchor): (Event.Kind, UnsafeMutablePointer<yaml_char_t>?)
    switch raw.type {
    case YAML_SCALAR_EVENT:
      let scalar = raw.data.scalar
      let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
      (kind, anchor) = (.scalar(text), scalar.anchor)
    case YAML_ALIAS_EVENT: (kind, anchor) = (.alias(String(cString: raw.data.alias.anchor)), nil)
    case YAML_MAPPING_START_EVENT: (kind, anchor) = (.startMap, raw.data.mapping_start.anchor)
    case YAML_SEQUENCE_START_EVENT: (kind, anchor) = (.startList, raw.data.sequence_start.anchor)
    case YAML_MAPPING_END_EVENT, YAML_SEQUENCE_END_EVENT: (kind, anchor) = (.end, nil)
    default: return nil
    }
    let (start, end) = (raw.start_mark, raw.end_mark)
    return Event(
      kind: kind, anchor: anchor.map { String(cString: $0) },
      line: start.line + 1,
      characters: start.index..<max(start.index, end.index))
  }
}
