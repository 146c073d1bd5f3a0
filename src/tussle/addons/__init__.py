"""The add-ons that ship with Tussle. They use nothing but `tussle.authoring`."""
