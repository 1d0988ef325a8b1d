import Glibc

// Code in this file belongs to the main actor and traps on any other thread, so none lives here.
exit(Program.run(Array(CommandLine.arguments.dropFirst())).rawValue)
