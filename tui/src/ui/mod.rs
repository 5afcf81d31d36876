pub fn run(_: Option<&str>, _: &crate::input::MapFlags, _: bool) -> anyhow::Result<()> {
    Ok(())
}
