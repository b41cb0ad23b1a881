config = #{ title: "a" };
