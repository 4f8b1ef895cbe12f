fn main() {
    cartwright_script::export(game::game());
}
