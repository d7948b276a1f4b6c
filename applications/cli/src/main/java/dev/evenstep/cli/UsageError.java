package dev.evenstep.cli;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says in one line what is wrong with a command's arguments, and what it takes instead. */
final class UsageError {
    private UsageError() {}

    static String describe(ParameterException e) {
        CommandLine line = e.getCommandLine();
        CommandSpec command = line.getCommandSpec();
        List<String> unmatched =
                e instanceof UnmatchedArgumentException left ? left.getUnmatched() : line.getUnmatchedArguments();
        // A mistyped option is often why something else seems to be missing, or to be too much.
        Optional<String> option =
                unmatched.stream().filter(argument -> argument.startsWith("-")).findFirst();
        String cause = String.valueOf(e.getMessage()).replaceFirst("\\.?$", ".");
        if (e instanceof UnmatchedArgumentException
                && !command.subcommands().isEmpty()
                && !unmatched.get(0).startsWith("-")) {
            return "There is no command '" + unmatched.get(0) + "'. There are: "
                    + String.join(", ", command.subcommands().keySet()) + ".";
        } else if (option.isPresent()) {
            cause = "Unknown option: '" + option.get() + "'." + optionsLike(option.get(), command);
        } else if (e instanceof UnmatchedArgumentException) {
            cause = "'" + unmatched.get(0) + "' is an argument too many. " + argumentsOf(command);
        } else if (e instanceof MissingParameterException missing
                && missing.getMissing().stream().allMatch(ArgSpec::isPositional)) {
            cause += " " + argumentsOf(command) + optionThatTookAnArgument(command);
        }
        return cause + " See '" + command.qualifiedName() + " --help'.";
    }

    private static String optionsLike(String typed, CommandSpec command) {
        String name = typed.toLowerCase(Locale.ROOT).replaceAll("^-+|=.*", "");
        List<String> alike = command.options().stream()
                .map(OptionSpec::longestName)
                .filter(known ->
                        name.length() > 2 && (known.startsWith("--" + name) || ("--" + name).startsWith(known)))
                .toList();
        return alike.isEmpty() ? "" : " Is it " + String.join(" or ", alike) + "?";
    }

    /** An option whose value may be left out takes the next word, even one that was meant as an argument. */
    private static String optionThatTookAnArgument(CommandSpec command) {
        return command.options().stream()
                .filter(option -> option.arity().min() == 0 && option.arity().max() == 1)
                .flatMap(option -> option.originalStringValues().stream()
                        .filter(value -> !value.isEmpty())
                        .map(value -> " " + option.longestName() + " took '" + value + "' as its " + option.paramLabel()
                                + ", so put options last."))
                .findFirst()
                .orElse("");
    }

    private static String argumentsOf(CommandSpec command) {
        String labels =
                command.positionalParameters().stream().map(ArgSpec::paramLabel).collect(Collectors.joining(" "));
        return labels.isEmpty() ? "It takes only options." : "It takes " + labels + ", and options.";
    }
}
