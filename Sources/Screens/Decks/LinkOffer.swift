import Keymap
import Learning
import Platform
import UnicodeText

/// The menus that link an Anki profile: they ask which one, explain what linking means, and then link it.
struct LinkOffer {
  let context: Context
  /// Starts an import, for a learner who has an Anki package and no profile.
  let importPackage: Command
  let didLink: Command

  func open() {
    if let status = context.linkStatus { return offerToStop(status) }
    let found = context.library.link.profiles(named: nil)
    let items =
      found.map { folder in Binding(nil, "link \(Path.name(of: folder))", rank: nil) { confirm(folder) } } + [
        Binding(nil, "link a profile in another folder", rank: nil, run: askForFolder),
        Binding(nil, "import an .apkg or .colpkg instead", rank: nil, run: importPackage),
      ]
    let message =
      (found.isEmpty ? "No Anki profile was found. " : "") + "A link keeps one schedule for kuchi, Anki and your phone."
    context.navigation.open(
      MenuPanel(context, title: "Your Anki collection", message: message, items: items, width: 60))
  }

  private func offerToStop(_ status: LinkStatus) {
    let unlink = Binding(nil, "unlink, and keep the cards", rank: nil) {
      guard let report = context.attempt({ try context.library.link.stop(at: context.now) }) else { return }
      context.refreshLinkStatus()
      context.write { _ in Changes(decks: [Path.name(of: status.profile)]) }
      context.notice = report
    }
    let stay = Binding(.cancel, "stay linked", rank: nil) {}
    context.navigation.open(
      MenuPanel(
        context, title: "Linked to \(Path.name(of: status.profile))", message: status.advice ?? "Nothing is waiting.",
        items: [stay, unlink], width: 76, hasClose: false))
  }

  private func askForFolder() {
    let advice = "The folder that holds collection.anki2."
    let folders = { [transfers = context.library.transfers] in transfers.entries(startingWith: $0, of: .decks) }
    let prompt = PromptPanel(context, title: "Anki profile", advice: advice, verb: "choose", suggest: folders) { path in
      guard let folder = context.library.link.profiles(named: path).first else {
        throw Failure("There is no collection.anki2 there.")
      }
      confirm(folder)
    }
    prompt.onlyCompletes = { $0.ends("/") }
    context.navigation.open(prompt)
  }

  private func confirm(_ folder: String) {
    let yes = Binding(.yes, "yes, link it", rank: 0) {
      guard let report = context.attempt({ try context.library.link.link(folder, at: context.now) }) else { return }
      context.refreshLinkStatus()
      context.write { _ in Changes(decks: [Path.name(of: folder)]) }
      didLink()
      context.notice = report
    }
    let asInAnki = Binding(nil, "yes, and let Space grade Good, as in Anki", rank: 0) {
      context.set(.space, to: "good")
      yes.run()
    }
    let items = context.settings.spaceGrades ? [yes] : [yes, asInAnki]
    context.navigation.open(
      MenuPanel(
        context, title: "Link \(Path.name(of: folder))?", message: context.library.link.terms, items: items, width: 76))
  }
}
