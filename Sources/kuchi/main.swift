import Platform

// A closed pipe and a full disk are reported by the write that meets them.
signal(SIGPIPE, SIG_IGN)
signal(SIGXFSZ, SIG_IGN)
exit(Program(environment: processEnvironment()).run(Array(CommandLine.arguments.dropFirst())))
