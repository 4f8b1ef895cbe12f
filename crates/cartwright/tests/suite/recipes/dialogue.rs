use cartwright_script::prelude::*;

pub fn dialogue_box() -> GameBuilder {
    let mut game = GameBuilder::new();
    let font = game.font("font", "font.png", " ABCDEFGHIJKLMNOPQRSTUVWXYZ.,?");
    let talk = game
        .strings("talk", font, (20, 2))
        .text("")
        .pages(["WHO GOES THERE?", "OH, IT IS ONLY YOU. THE GATE IS OPEN."])
        .declare();
    let page = game.var::<u8>("page", 0);

    // A first press of A shows the rest of the page, and a second turns it.
    let say = game.script("say");
    let line = game.arg::<u8>(say, "line");
    let (at, shown) = ((6, 22), talk.page(line, page));
    let press = sequence([wait_frames(1), wait_until(pressed(Buttons::A))]);
    let read_a_page = [race([shown.typewrite(at, 2), press.clone()]), shown.print(at), press, page.add(1)];
    let read_all = repeat_while(page.lt(talk.pages(line)), read_a_page);
    game.define_script(say, [page.set(0), read_all, talk.print(0, at)]);

    let guard = game.kind("guard").declare();
    let gate = game.scene("gate");
    game.define_scene(gate).place(guard, (0, 0), say.call(1));
    game
}
