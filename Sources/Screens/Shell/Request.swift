import Learning

/// What the interface asks of the program round it.
package enum Request: Equatable {
  case quit, suspend, repaint, bell
  /// Work for another process, which never holds up a card: exchanging with the sync folder, and fitting after an import.
  case sync, fit
  case edit(EditorPlace)
  /// One that was not asked for is played because its card came up.
  case sound(Sound, isAsked: Bool)
  /// Stops the sound of a card that has gone.
  case hush
  /// A file, or an address on the web.
  case open(String)
  /// To the clipboard.
  case copy(String)
}

package enum Sound: Equatable {
  /// In a language such as `es` or `pt_BR`.
  case speak(String, language: String)
  case play([String])
}
