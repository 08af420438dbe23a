# title: The Toll Bridge
INCLUDE lanista.ink

// Type here, and Play shows your edit at once.
// Wren, the Bandit and the Warlord are in the Cast. They fight by the Rules.

The only bridge for twenty miles has a chain across it, and a bandit sitting on the chain.

"Toll," he says. "All that you have."

You give yourself {odds_of("Wren", "Bandit", "best")} chances in 100.

* [Fight him] -> fight("Wren", "Bandit") ->
    {last_outcome() == "win": -> camp | -> turned_back}
* [Pay]
    He counts it twice, and lowers the chain. You walk on, <i>much</i> lighter.
    -> gate

=== camp ===
His fire is still warm, and his supper is still on it.

* [Rest until morning]
    ~ heal("Wren", wounds_of("Wren"))
    You wake whole, and take the road again.
* [Press on]
    You eat as you walk.
- -> gate

=== gate ===
At the far end of the valley, the bandit's master is waiting in the gateway.

* [Challenge the Warlord] -> fight("Wren", "Warlord") ->
    {last_outcome() == "win": -> free_road | -> turned_back}
* [Think better of it] -> turned_back

=== free_road ===
You throw the key of the chain into the river. <b>The road is free.</b>
-> END

=== turned_back ===
You go home by the long way, and tell no one why.
-> END
