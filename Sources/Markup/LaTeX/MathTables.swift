import Content
import UnicodeText

/// What LaTeX's commands and environments stand for.
enum MathTables {
  static let symbols: [String: String] = pairs(
    ##"""
    alpha α  beta β  gamma γ  delta δ  epsilon ε  varepsilon ε  zeta ζ  eta η  theta θ  vartheta ϑ  iota ι  kappa κ
    varkappa ϰ  lambda λ  mu μ  nu ν  xi ξ  omicron ο  pi π  varpi ϖ  rho ρ  varrho ϱ  sigma σ  varsigma ς  tau τ
    upsilon υ  phi φ  varphi φ  chi χ  psi ψ  omega ω  Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Xi Ξ  Pi Π  Sigma Σ
    Upsilon Υ  Phi Φ  Psi Ψ  Omega Ω  varGamma Γ  varDelta Δ  varTheta Θ  varLambda Λ  varPi Π  varSigma Σ  varPhi Φ
    varPsi Ψ  varOmega Ω

    times ×  cdot ·  cdotp ·  centerdot ·  div ÷  pm ±  mp ∓  circ ∘  bullet ∙  oplus ⊕  ominus ⊖  otimes ⊗  odot ⊙
    oslash ⊘  ast *  star ⋆  diamond ⋄  wr ≀  amalg ⨿  ltimes ⋉  rtimes ⋊  bowtie ⋈  Join ⋈  cup ∪  cap ∩  uplus ⊎
    sqcup ⊔  sqcap ⊓  setminus ∖  smallsetminus ∖  backslash ∖  land ∧  wedge ∧  lor ∨  vee ∨  veebar ⊻  neg ¬  lnot ¬

    le ≤  leq ≤  leqslant ≤  leqq ≦  ge ≥  geq ≥  geqslant ≥  geqq ≧  ne ≠  neq ≠  lt <  gt >  ll ≪  gg ≫  nleq ≰
    ngeq ≱  nless ≮  ngtr ≯  lesssim ≲  gtrsim ≳  approx ≈  equiv ≡  sim ∼  thicksim ∼  nsim ≁  simeq ≃  cong ≅  ncong ≇
    asymp ≍  propto ∝  doteq ≐  triangleq ≜  coloneqq ≔  coloneq ≔  eqqcolon ≕  prec ≺  succ ≻  preceq ⪯  succeq ⪰
    preccurlyeq ≼  succcurlyeq ≽  in ∈  notin ∉  ni ∋  subset ⊂  subseteq ⊆  subsetneq ⊊  nsubseteq ⊈  supset ⊃
    supseteq ⊇  supsetneq ⊋  nsupseteq ⊉  sqsubset ⊏  sqsubseteq ⊑  sqsupseteq ⊒  vdash ⊢  nvdash ⊬  dashv ⊣  models ⊨
    vDash ⊨  nvDash ⊭  Vdash ⊩  perp ⊥  parallel ∥  nparallel ∦  mid |  nmid ∤  lhd ⊲  rhd ⊳  unlhd ⊴  unrhd ⊵
    vartriangleleft ⊲  vartriangleright ⊳  triangleleft ◁  triangleright ▷  trianglelefteq ⊴  trianglerighteq ⊵  colon :

    to →  rightarrow →  longrightarrow →  leftarrow ←  longleftarrow ←  gets ←  leftrightarrow ↔  longleftrightarrow ↔
    mapsto ↦  longmapsto ↦  Rightarrow ⇒  Longrightarrow ⇒  implies ⇒  Leftarrow ⇐  Longleftarrow ⇐  impliedby ⇐
    Leftrightarrow ⇔  Longleftrightarrow ⇔  iff ⇔  nrightarrow ↛  nRightarrow ⇏  nLeftrightarrow ⇎  uparrow ↑
    downarrow ↓  updownarrow ↕  Uparrow ⇑  Downarrow ⇓  nearrow ↗  searrow ↘  swarrow ↙  nwarrow ↖  hookrightarrow ↪
    hookleftarrow ↩  twoheadrightarrow ↠  rightarrowtail ↣  rightrightarrows ⇉  rightleftarrows ⇄  leftrightarrows ⇆
    rightharpoonup ⇀  rightleftharpoons ⇌  leftrightharpoons ⇋  leadsto ⇝  rightsquigarrow ⇝
    circlearrowleft ↺  circlearrowright ↻  curvearrowleft ↶  curvearrowright ↷

    sum ∑  prod ∏  coprod ∐  int ∫  iint ∬  iiint ∭  oint ∮  oiint ∯  bigcup ⋃  bigcap ⋂  bigsqcup ⨆  biguplus ⨄
    bigvee ⋁  bigwedge ⋀  bigoplus ⨁  bigotimes ⨂  bigodot ⨀

    langle ⟨  rangle ⟩  lfloor ⌊  rfloor ⌋  lceil ⌈  rceil ⌉  lbrace {  rbrace }  lbrack [  rbrack ]  llbracket ⟦
    rrbracket ⟧  vert |  lvert |  rvert |  | ‖  Vert ‖  lVert ‖  rVert ‖  { {  } }  % %  $ $  & &  # #  _ _

    infty ∞  partial ∂  nabla ∇  emptyset ∅  varnothing ∅  forall ∀  exists ∃  nexists ∄  top ⊤  intercal ⊤  bot ⊥
    therefore ∴  because ∵  ldots …  dots …  dotsc …  dotsb ⋯  cdots ⋯  vdots ⋮  ddots ⋱  degree °  textdegree °
    angle ∠  measuredangle ∡  triangle △  bigtriangleup △  bigtriangledown ▽  square □  Box □  Diamond ◇  lozenge ◊
    blacksquare ■  qed ∎  bigcirc ◯  hbar ℏ  hslash ℏ  ell ℓ  wp ℘  Re ℜ  Im ℑ  imath ı  jmath ȷ  prime ′  aleph ℵ
    beth ℶ  complement ∁  dagger †  dag †  ddagger ‡  checkmark ✓  flat ♭  sharp ♯  natural ♮  clubsuit ♣
    diamondsuit ♢  heartsuit ♡  spadesuit ♠  S §  P ¶  pounds £  euro €  copyright ©  AA Å  aa å  ss ß  o ø  O Ø  ae æ
    AE Æ  oe œ  l ł  L Ł  textbackslash \  textless <  textgreater >  textasciitilde ~  textbullet •  LaTeX LaTeX
    TeX TeX
    """##)

  /// The forms that LaTeX gives these letters without `var`.
  static let lunateLetters: [String: String] = ["epsilon": "ϵ", "phi": "ϕ"]

  /// Functions whose scripts stand under them, and which take all that follows.
  static let limits: Set<String> = Set("lim limsup liminf max min sup inf argmax argmin colim".words)
  static let functions: Set<String> = limits.union(
    """
    sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln lg arg deg det dim gcd hom ker Pr mod
    tr Tr rank sgn erf
    """.words)

  static let accents: [String: MathNode.Accent] = pairs(
    """
    hat \u{302}  widehat \u{302}  bar \u{304}  overline \u{305}  vec \u{20D7}  overrightarrow \u{20D7}  dot \u{307}
    overleftarrow \u{20D6}  ddot \u{308}  dddot \u{20DB}  tilde \u{303}  widetilde \u{303}  check \u{30C}  breve \u{306}
    acute \u{301}  grave \u{300}  mathring \u{30A}  underline \u{332}  overleftrightarrow \u{20E1}
    cancel -  underbrace -  overbrace -
    """
  ).reduce(into: [:]) { accents, entry in
    let name = ["widehat": "hat", "widetilde": "tilde", "overrightarrow": "vec"][entry.key] ?? entry.key
    accents[entry.key] = MathNode.Accent(name: name, mark: entry.value == "-" ? nil : entry.value)
  }

  static let textAccents: [String: String] = pairs(
    """
    " \u{308}  ' \u{301}  ` \u{300}  ^ \u{302}  ~ \u{303}  = \u{304}  . \u{307}  c \u{327}  v \u{30C}  H \u{30B}  u \u{306}
    """)

  /// Commands whose argument is prose.
  static let textStyles: [String: TextStyle] = [
    "text": [], "textrm": [], "textsf": [], "textnormal": [], "textup": [], "textsc": [], "mbox": [], "hbox": [],
    "fbox": [], "caption": [], "textbf": .bold, "textit": .italic, "textsl": .italic, "emph": .italic, "texttt": .code,
    "url": .code,
    "sout": .struck,
  ]
  static let textSwitches: [String: TextStyle] = [
    "bf": .bold, "bfseries": .bold, "it": .italic, "itshape": .italic, "em": .italic, "tt": .code, "rm": [],
  ]

  /// The width of each spacing command, in ems.
  static let spaces: [String: Double] = [
    " ": 0.33, ",": 0.17, ";": 0.28, ":": 0.22, ">": 0.22, "space": 0.33, "thinspace": 0.17, "enspace": 0.5,
    "phantom": 0.5, "hphantom": 0.5, "par": 0, "quad": 1, "qquad": 2, "hspace": 1, "hfill": 1,
  ]

  /// For `\big` and the like, the height of the bracket that follows, in ems.
  static let bracketHeights: [String: Double] = Dictionary(
    uniqueKeysWithValues: ["big": 1.19, "Big": 1.79, "bigg": 2.39, "Bigg": 2.99].flatMap { name, height in
      ["", "l", "r", "m"].map { (name + $0, height) }
    })

  /// Commands that show nothing, each with the number of arguments that are skipped with it.
  static let ignoredCommands: [String: Int] = counts([
    """
    ! / - displaystyle textstyle scriptstyle
    scriptscriptstyle limits nolimits nonumber notag hline toprule midrule bottomrule strut mathstrut allowbreak relax
    noindent indent centering raggedright smallskip medskip bigskip tiny scriptsize footnotesize small normalsize large
    Large LARGE huge Huge boxed smash mathop mathbin mathrel mathord mathopen mathclose mathpunct mathclap ensuremath
    qty
    """,
    "label vspace vphantom cline usepackage require class style href pagestyle",
    "setlength setcounter multicolumn multirow",
  ])

  static let cellEnds: Set<String> = ["\\", "cr", "newline", "linebreak", "end"]

  static let matrices: [String: (String, String)] = [
    "matrix": ("", ""), "smallmatrix": ("", ""), "array": ("", ""), "subarray": ("", ""), "tabular": ("", ""),
    "pmatrix": ("(", ")"), "psmallmatrix": ("(", ")"), "bmatrix": ("[", "]"), "bsmallmatrix": ("[", "]"),
    "Bmatrix": ("{", "}"), "vmatrix": ("|", "|"), "Vmatrix": ("‖", "‖"), "cases": ("{", ""), "dcases": ("{", ""),
    "rcases": ("", "}"),
  ]
  static let alignments: Set<String> = Set(
    "align aligned alignat alignedat flalign split gather gathered multline equation eqnarray displaymath math".words)
  static let lists: Set<String> = ["itemize", "enumerate", "description", "compactitem"]
  static let blocks: Set<String> = Set("center flushleft flushright quote document minipage table figure".words)
  /// Environments that take arguments, even only an optional one, each with the number that it requires.
  static let environmentArguments: [String: Int] = counts([
    "itemize enumerate description table figure", "array subarray tabular alignat alignedat minipage",
  ])

  static let abbreviations: String = ##"""
    \def\bmod{\ \mod\ }  \def\pmod#1{\ (\mod #1)}  \def\tag#1{\quad\text{(#1)}}  \def\pu#1{\mathrm{#1}}
    \def\R{\mathbb R}  \def\N{\mathbb N}  \def\Z{\mathbb Z}  \def\dd{\mathrm d}
    \def\abs#1{\left|#1\right|}  \def\norm#1{\left\|#1\right\|}  \def\bra#1{\left<#1\right|}
    \def\ket#1{\left|#1\right>}  \def\braket#1{\left<#1\right>}  \def\SI#1#2{#1\,\mathrm{#2}}
    \def\textsuperscript#1{$^{\text{#1}}$}  \def\textsubscript#1{$_{\text{#1}}$}
    \def\section#1{\par\textbf{#1}\par}  \def\subsection#1{\par\textbf{#1}\par}  \def\paragraph#1{\par\textbf{#1} }
    \newcommand\xrightarrow[2][]{\underset{#1}{\overset{#2}\to}}
    \newcommand\xhookrightarrow[2][]{\underset{#1}{\overset{#2}\hookrightarrow}}
    \def\matrix#1{\begin{matrix}#1\end{matrix}}  \def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}}
    \def\dv#1#2{\frac{d#1}{d#2}}  \def\pdv#1#2{\frac{\partial#1}{\partial#2}}
    \newcommand\xleftarrow[2][]{\underset{#1}{\overset{#2}\gets}}
    """##

  static let raised: [Character: Character] = Dictionary(
    uniqueKeysWithValues: zip(
      "0123456789+-−=()abcdefghijklmnoprstuvwxyzT⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ"))
  static let lowered: [Character: Character] = Dictionary(
    uniqueKeysWithValues: zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"))

  /// Makes a table from words that alternate between a name and its value.
  private static func pairs(_ text: String) -> [String: String] {
    let words = text.words
    return Dictionary(uniqueKeysWithValues: stride(from: 0, to: words.count, by: 2).map { (words[$0], words[$0 + 1]) })
  }

  /// Maps each name to the index of the list that it is in.
  private static func counts(_ lists: [String]) -> [String: Int] {
    Dictionary(uniqueKeysWithValues: lists.enumerated().flatMap { count, names in names.words.map { ($0, count) } })
  }
}
