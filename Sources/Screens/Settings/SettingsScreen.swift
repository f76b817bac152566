import Canvas
import Keymap
import Learning
import UnicodeText

/// The Settings tab: every setting in its group, then the open deck's own, and then the keys.
final class SettingsScreen: Screen {
  private let context: Context
  private let form: Form = Form()

  init(_ context: Context) { self.context = context }

  var field: LineEditor? { form.field }
  var keymap: [Binding] { form.keymap(rows) }

  func select(_ setting: Setting) { form.select(rows.firstIndex { $0.key == setting.rawValue } ?? 0) }

  func disappear() { form.finishEditing(rows) }

  func move(by step: Int) -> Bool { form.move(by: step, rows: rows) }

  func layOut(in area: Rect, scene: inout Scene) {
    let frame = area.dropping(rows: area.isRoomy ? 1 : 0).centered(
      widthUpTo: area.width >= Form.leastWidthBeside + 2 ? 140 : 76)
    form.layOutDescribed(rows, in: frame.row(0, height: frame.height - 1), context: context, scene: &scene)
  }

  private var rows: [Form.Row] {
    let everywhere = context.settings(for: nil)
    let deck = context.store.openDeck.onlyName
    let own = context.settings(for: deck)
    var rows = Setting.Group.allCases.flatMap { group in
      [Form.Row(label: group.rawValue, value: "")]
        + Setting.allCases.filter { $0.definition.group == group }.map { setting in
          var row = row(setting, in: everywhere, deck: nil)
          if let deck, own.text(of: setting) != everywhere.text(of: setting) {
            row.summary = "\(deck.prefix(30)) has its own: \(own.text(of: setting).nonEmpty ?? "none"). See below"
          }
          return row
        }
    }
    if let deck {
      rows.append(Form.Row(label: "For \(deck) only", value: ""))
      rows += Setting.allCases.filter(\.isPerDeck).map { row($0, in: own, deck: deck) }
    }
    return rows + [Form.Row(label: "Keys", value: "")] + KeyTable.actions.map(row)
  }

  private func row(_ setting: Setting, in settings: Settings, deck: String?) -> Form.Row {
    let value = settings.text(of: setting)
    var row = Form.Row(
      label: setting.definition.title, value: value.nonEmpty ?? "—", summary: setting.summary, key: setting.rawValue,
      text: value)
    if setting.values.stepped(from: value, by: 1) != nil {
      row.step = { [context] in context.set(setting, to: setting.values.stepped(from: value, by: $0), for: deck) }
    }
    if case .oneOf = setting.values { return row }
    // An empty field gives the default back.
    row.commit = { [context] in context.set(setting, to: $0.trimmed.nonEmpty, for: deck) }
    return row
  }

  private func row(of action: Action) -> Form.Row {
    let (words, value) = (action.rawValue.substituting("_", " "), context.keys.setting(of: action))
    let title =
      [.good: Grade.good.title, .again: Grade.again.title][action] ?? words.withCapital
    var row = Form.Row(
      label: title, value: value, summary: "A key, or several with spaces between",
      key: KeyTable.prefix + action.rawValue)
    row.commit = { [context] text in
      context.write { try $0.settings.setKeys(text.trimmed.nonEmpty, of: action.rawValue) }
    }
    return row
  }
}
