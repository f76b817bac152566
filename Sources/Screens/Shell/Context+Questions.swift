import Learning
import UnicodeText

/// What several screens ask the learner.
extension Context {
  func pickDeck(then choose: @escaping (String) throws -> Void) {
    let names = PromptPanel.matching(library.deckList.names)
    navigation.open(
      PromptPanel(
        self, title: "Add to which deck?", advice: "Pick one, or type a new name.", verb: "choose", suggest: names,
        commit: choose))
  }

  func askForPath(
    title: String, advice: String, verb: String, text: String, of kinds: FileKinds,
    commit: @escaping (String) throws -> Void
  ) {
    let transfers = library.transfers
    let prompt = PromptPanel(
      self, title: title, advice: advice, verb: verb, text: text,
      suggest: { transfers.entries(startingWith: $0, of: kinds) },
      commit: commit)
    prompt.onlyCompletes = { $0.ends("/") }
    navigation.open(prompt)
  }

  func confirm(_ verb: String, _ message: String, then run: @escaping Command) {
    let yes = Binding(.yes, "yes, \(verb)", rank: 0, run: run)
    navigation.open(MenuPanel(self, title: "Are you sure?", message: message, items: [yes]))
  }
}
