"""The routes under /internal, which only the pages in `static` use. They change with those pages."""
