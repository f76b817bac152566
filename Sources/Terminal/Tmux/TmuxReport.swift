import Canvas
import UnicodeText

/// What tmux says of kuchi's pane, and of the terminals that show it.
struct TmuxReport {
  /// The terminals outside tmux, if every one of them draws placeholders.
  struct Outside: Equatable {
    let cell: CellSize
    /// Whether just one terminal is attached. Shared memory needs that, since only one terminal can read each piece.
    let isOneTerminal: Bool
  }

  static let option: String = "allow-passthrough"

  private(set) var device: String = ""
  private(set) var version: String = ""
  /// The pane's own `allow-passthrough` setting, if it has one.
  private(set) var passthrough: String?
  /// Whether another pane lies to the left, and to the right.
  private(set) var neighbours: (left: Bool, right: Bool) = (false, false)
  private var clients: [(process: String, cell: CellSize, name: TerminalName)] = []

  static func question(about pane: String) -> [String] {
    [
      "tmux", "display-message", "-p", "-t", pane,
      "pane|#{pane_tty}|#{version}|#{pane_at_left}|#{pane_at_right}|#{window_linked_sessions_list}", ";",
      "show-options", "-pq", "-t", pane, option, ";", "list-clients", "-F",
      "client|#{client_pid}|#{client_cell_width}|#{client_cell_height}|#{client_termtype}|#{session_name}",
    ]
  }

  init(_ answer: String) {
    var sessions = ""
    for line in answer.lines {
      let fields = line.pieces("|")
      let names = ",\(fields.dropFirst(5).joined(separator: "|")),"
      if fields[0] == "pane", fields.count > 5 {
        (device, version, neighbours, sessions) = (fields[1], fields[2], (fields[3] == "0", fields[4] == "0"), names)
      } else if fields[0] == "client", fields.count > 5, sessions.includes(names) {
        let cell = CellSize(width: Int(fields[2]) ?? 0, height: Int(fields[3]) ?? 0)
        clients.append((fields[1], cell, TerminalName(fields[4])))
      } else if let value = line.after(Self.option + " ") {
        passthrough = value
      }
    }
  }

  /// Whether a terminal has yet to tell tmux its name, as for a moment after it has attached.
  var awaitsName: Bool { clients.contains { $0.name == TerminalName("") } }

  func hasSameTerminals(as other: TmuxReport) -> Bool {
    clients.map(\.process) == other.clients.map(\.process) && outside == other.outside
  }

  var outside: Outside? {
    guard let first = clients.first, clients.allSatisfy(\.name.hasPlaceholders) else { return nil }
    return Outside(cell: first.cell, isOneTerminal: clients.count == 1)
  }
}
