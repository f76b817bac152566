import UnicodeText

/// The commonest forms of a few languages, for a dictionary that lists none. Model-written.
enum Inflections {
  /// Regular endings by language. Each rule has the endings of a dictionary form, a colon, and the endings that can
  /// replace them. `-` is the empty ending.
  private static let endings: [String: String] = [
    "en": """
    e -: ed ing er est
    - : s es 's ly
    y: ies ied ier iest ily
    f fe: ves
    b: bbed bbing|d: dded dding dder|g: gged gging gger ggest|l: lled lling|m: mmed mming|n: nned nning nner
    p: pped pping|r: rred rring|t: tted tting tter ttest
    """,
    "es": """
    -: s es mente
    o: a as amente ísimo ísima ito ita
    z: ces|ón: ones|és: eses esa|or: ora oras
    ar arse: o as a amos áis an é aste ó aron aba abas ábamos aban aré arás ará aremos arán aría arías arían e es emos \
    en ara aras aran ando ado ada ados adas ad arme arte arse arlo arla arle arnos ándose
    er ir erse irse: o es e emos imos éis en í iste ió ieron ía ías íamos ían a as amos an iera ieras ieran iendo ido \
    ida idos idas
    er: eré erás erá eremos erán ería erme erte erse erlo erla erle|ir: iré irás irá iremos irán iría irme irte irse irlo
    car: qué que|gar: gué gue|zar: cé ce|cer: zco zca
    """,
    "fr": """
    -: s x e es ment
    al: aux|eux: euse euses|if: ive ives|er: ère ères|en: enne|on: onne|el: elle
    er: e es ons ez ent ais ait ions iez aient ai as a èrent erai eras era erons erez eront erais erait eraient ant é ée és ées
    ir: is it issons issez issent issait issaient issais irent irai ira irait issant i ie ies ait aient ant ent
    re: s ons ez ent ais ait aient it irent ra rait ant u ue us -
    ger: geait geons geant gea|cer: çait çons çant ça
    """,
    "it": """
    o: i a e amente issimo|a: e|e: i|co: chi che|go: ghi ghe|ca: che|io: i
    are arsi: o i a iamo ate ano avo avi ava avano ai ò arono erò erai erà eranno erei erebbe ando ato ata ati ino
    ere ire: o i e iamo ete ite ono evo eva evano ivo iva ivano ì erò erà irò irà endo uto uta ito ita a ano isco isci isce iscono
    """,
    "pt": """
    -: s es mente
    o: a as amente|ão: ões ães|l: is|m: ns
    ar: o as a amos am ei aste ou aram ava avas avam arei ará arão aria e es em asse ando ado ada ados adas
    er ir: o es e emos imos em i eu iu eram iram ia iam erá irá eria iria a am esse isse endo indo ido ida
    """,
    "ko": """
    -: 이 가 은 는 을 를 에 에서 의 도 와 과 로 으로 에게 만 들 들이 들은 들을 부터 까지 입니다 이다
    다: 고 는 은 을 게 지 지만 면 으면 어 아 어요 아요 었다 았다 었어요 았어요 습니다 는다 는데 어서 아서 기
    하다: 해 해요 했다 했어요 합니다 한다 한 할 해서
    """,
  ]
  /// Irregular forms by language. Each group between bars is a dictionary form followed by its irregular forms.
  private static let irregulars: [String: String] = [
    "en": """
    go went gone|do did done does|say said|make made|take took taken|come came|see seen saw|know knew known|get got gotten|\
    give gave given|find found|think thought|tell told|become became|leave left|feel felt|bring brought|begin began begun|\
    keep kept|hold held|write wrote written|stand stood|hear heard|mean meant|meet met|run ran|pay paid|sit sat|\
    speak spoke spoken|lead led|grow grew grown|lose lost|fall fell fallen|send sent|build built|understand understood|\
    draw drew drawn|break broke broken|spend spent|rise risen|drive drove driven|buy bought|wear wore worn|\
    choose chose chosen|seek sought|throw threw thrown|catch caught|win won|forget forgot forgotten|teach taught|\
    eat ate eaten|sell sold|fight fought|sleep slept|drink drank drunk|sing sang sung|fly flew flown|swim swam swum|\
    hide hid hidden|shake shook shaken|strike struck|steal stole stolen|wake woke woken|ride rode ridden|hang hung|\
    die dying|lie lying lain|man men|woman women|child children|foot feet|tooth teeth|mouse mice|goose geese
    """,
    "es": """
    ser soy eres es somos son era eras éramos eran fui fue fueron sea seas sean sería será sido fuese|\
    ir voy vas va vamos van iba ibas iban vaya vayas yendo fui fue fueron|estar estoy estás está están estuve estuvo esté|\
    tener tengo tienes tiene tienen tuve tuvo tuvieron tenga tengas tendrá tendré tendría|\
    hacer hago hice hizo hicieron haga hagas haré hará haría hecho haz|poder puedo puedes puede pueden pude pudo pueda podrá podría|\
    decir digo dices dice dicen dije dijo dijeron diga digas diré dirá diría dicho diciendo|ver veo ves ve ven vi vio veía visto vea|\
    dar doy di dio dieron dé|saber sé supe supo sepa sabrá|querer quiero quieres quiere quieren quise quiso quiera quisiera|\
    venir vengo vienes viene vienen vine venga vendrá|poner pongo puse puso ponga pondrá puesto|salir salgo salga saldrá|\
    pensar pienso piensas piensa|sentir siento sientes siente sintió|volver vuelvo vuelve vuelto|seguir sigo sigue siguió|\
    pedir pido pide pidió|dormir duermo duerme durmió|morir muero muere murió|oír oigo oye oyó|traer traigo trajo|\
    encontrar encuentro encuentra|empezar empiezo empieza|entender entiendo entiende|perder pierdo pierde|jugar juega juegan
    """,
    "fr": """
    être suis es est sommes êtes sont étais était étaient étions fut furent serai sera seront serait soit sois été|\
    aller vais vas va vont irai ira irait aille|faire fais fait faisons faites font faisait faisaient fit firent fera ferai ferait fasse|\
    dire dis dit disons dites disent disait dira|pouvoir peux peut pouvons pouvez peuvent pouvait put pourra pourrait puisse pu|\
    vouloir veux veut voulons voulez veulent voulait voulut voudrais voudrait voulu|voir vois voit voyons voyez voient voyait verra vu|\
    savoir sais sait savons savez savent savait sut saura sache su|venir viens vient viennent vint viendra venu|\
    devoir dois doit devons devez doivent devait devrait dû|prendre prends prend prenons prenez prennent prenait prit pris|\
    falloir faut fallait fallut faudra faudrait|mettre mets met mit mis|tenir tiens tient tint tenu|croire crois croit croyait cru|\
    boire bois boit buvait bu|connaître connais connaît connaissait connu|œil yeux|beau belle bel belles|vieux vieille vieil|nouveau nouvelle nouvel
    """,
  ]

  private static let rules: [String: [(ending: String, base: String)]] = endings.mapValues { table in
    table.substituting("|", "\n").lines.compactMap { $0.cut(at: ":") }.flatMap { bases, endings in
      endings.words.flatMap { ending in bases.words.map { (ending == "-" ? "" : ending, $0 == "-" ? "" : $0) } }
    }
  }
  private static let forms: [String: [String: [String]]] = irregulars.mapValues { table in
    let pairs = table.pieces("|").map(\.words).flatMap { words in words.dropFirst().map { ($0, [words[0]]) } }
    return Dictionary(pairs, uniquingKeysWith: +)
  }

  static func irregular(_ word: String, in language: String) -> [String] {
    irregulars[language] == nil ? [] : forms[language]?[word] ?? []
  }

  static func stems(of word: String, in language: String) -> [String] {
    (rules[language] ?? []).compactMap { ending, base in
      guard word.ends(ending), word.utf8.count > ending.utf8.count + 1 else { return nil }
      return word.slice(0..<word.utf8.count - ending.utf8.count) + base
    }
  }
}
