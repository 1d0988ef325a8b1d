/// `stayedge completion`.
enum CompletionCommand: Command {
    private static let shell = Operand("SHELL", choices: ["bash", "zsh"], help: "The shell to write for.")

    static let syntax = Syntax(
        name: "completion",
        summary: "Print a shell's completion script.",
        operands: [shell],
        examples: ["completion bash > ~/.local/share/bash-completion/completions/stayedge"]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        let commands = Program.commands.map { $0.syntax }
        Console.output.print(arguments[shell] == "bash" ? bash(commands) : zsh(commands))
        return .success
    }

    /// Where this offers nothing, `-o default` makes bash offer file names.
    private static func bash(_ commands: [Syntax]) -> String {
        let cases = commands.map { syntax in
            let flags = (syntax.options.map(\.flag) + ["--help"]).joined(separator: " ")
            let choices = syntax.operands.first?.choices.joined(separator: " ") ?? ""
            return "    \(syntax.name)) flags='\(flags)' choices='\(choices)' ;;"
        }
        return """
            _stayedge() {
                local word=${COMP_WORDS[COMP_CWORD]} flags='' choices='' offered=''
                case ${COMP_WORDS[1]} in
            \(cases.joined(separator: "\n"))
                esac
                if ((COMP_CWORD == 1)); then
                    offered='\(commands.map(\.name).joined(separator: " ")) --help --version'
                elif [[ $word == -* ]]; then
                    offered=$flags
                elif ((COMP_CWORD == 2)); then
                    offered=$choices
                fi
                mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$word")
            }
            complete -o default -F _stayedge stayedge
            """
    }

    private static func zsh(_ commands: [Syntax]) -> String {
        let names = commands.map { "'\($0.name):\(zshText($0.summary))'" }
        let cases = commands.map { syntax in
            let options = syntax.options.map { option in
                let value = option.valueName.map { ":\(zshText($0)):\(zshAction($0, option.choices))" } ?? ""
                return "'\(option.flag)[\(zshText(option.help))]\(value)'"
            }
            let operands = syntax.operands.map { "':\($0.name):\(zshAction("FILE", $0.choices))'" }
            return "\(syntax.name)) _arguments --help \((options + operands).joined(separator: " ")) ;;"
        }
        return """
            #compdef stayedge
            if ((CURRENT == 2)); then
                local -a names=(\(names.joined(separator: " ")))
                _describe command names
                return
            fi
            shift words
            ((CURRENT--))
            case $words[1] in
            \(cases.joined(separator: "\n"))
            esac
            """
    }

    private static func zshAction(_ valueName: String, _ choices: [String]) -> String {
        guard choices.isEmpty else { return "(\(choices.joined(separator: " ")))" }
        return ["FILE", "PATH", "FOLDER"].contains(valueName) ? "_files" : " "
    }

    private static func zshText(_ text: String) -> String {
        text.map { $0 == "'" ? #"'\''"# : "[]:\\".contains($0) ? "\\\($0)" : String($0) }.joined()
    }
}
